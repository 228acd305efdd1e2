export function withoutDuplicates(readings) {
  return [...new Map(readings.map((reading) => [reading.at, reading])).values()];
}
