/** A secret text, or a way to ask for it, which is taken only if the text is needed. */
export type Askable = string | (() => Promise<string | undefined>);

/** Text that is given beats the environment's, which beats asking. */
export async function answerOf(
  given: Askable | undefined,
  fromEnvironment?: string,
): Promise<string | undefined> {
  if (typeof given === 'string') return given;
  return fromEnvironment || given?.();
}
