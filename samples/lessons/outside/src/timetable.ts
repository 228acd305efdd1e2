export function nextSailings(route, now) {
  return route.sailings.filter(({ departsAt, cancelled }) => !cancelled && departsAt > now);
}
