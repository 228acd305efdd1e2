// The editor and the dialogs add style elements as they run. With no remote source allowed, a style can send nothing.

const CLOSED = "default-src 'none'; base-uri 'none'; form-action 'none'";

/** The content security policy of the built app: its own files, and nothing else. */
export const APP_POLICY = [
  CLOSED,
  "script-src 'self'",
  "worker-src 'self'",
  "connect-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "font-src 'self' data:",
  "img-src 'self' data:",
].join('; ');

/** The policy of an exported file: its one script, by hash, and no request at all. */
export function exportPolicy(scriptHash: string): string {
  return [
    CLOSED,
    `script-src 'sha256-${scriptHash}'`,
    'worker-src blob:',
    "style-src 'unsafe-inline'",
    'font-src data:',
    'img-src data:',
  ].join('; ');
}
