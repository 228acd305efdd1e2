export async function send(issue, reader) {
  if (await isSuppressed(reader)) return 'suppressed';
  return deliver(render(issue, reader));
}
