import { TopoplanError, type Diagnostic } from '../../model/diagnostic.js';

type Results<Steps> = {
  [Index in keyof Steps]: Steps[Index] extends () => infer Result ? Awaited<Result> : never;
};

/** Runs every step, so that the mistakes of all of them are reported at once. */
export async function together<Steps extends (() => unknown)[]>(
  ...steps: Steps
): Promise<Results<Steps>> {
  const results: unknown[] = [];
  const problems: Diagnostic[] = [];
  for (const step of steps) {
    try {
      const result = step();
      results.push(result instanceof Promise ? await result : result);
    } catch (thrown) {
      if (!(thrown instanceof TopoplanError)) throw thrown;
      problems.push(...thrown.diagnostics);
    }
  }
  if (problems.length > 0) throw new TopoplanError(problems);
  return results as Results<Steps>;
}
