import { createHash } from 'node:crypto';

export function fingerprint(text: string): { chars: number; sha256: string } {
  const trimmed = text.trim();
  return { chars: trimmed.length, sha256: createHash('sha256').update(trimmed).digest('hex').slice(0, 12) };
}
