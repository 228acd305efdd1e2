/** Input that cannot be used. The message is for the user: it names the cause and what to do. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

/** `subject` opens the sentence, as in "The scenario". */
export function refuseNewerVersion(subject: string, version: unknown, known: number): void {
  if (typeof version !== 'number' || version <= known) return;
  throw new InputError(
    `${subject} has version ${version}, and this release reads version ${known}. Update Context Budget.`,
  );
}
