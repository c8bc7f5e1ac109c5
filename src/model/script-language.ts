/** What plans call a script that is written in the blueprint. State stores these names. */
export const inlineNames = { shell: '(inline)', python: '(inline Python)' } as const;

export function hasPythonName(name: string): boolean {
  return name === inlineNames.python || /\.py$/i.test(name);
}

/**
 * Whether Cloudify evaluates a script in its own Python, as against starting it as a program.
 * `setting` is `process.eval_python`.
 */
export function isEvaluated(name: string, setting: unknown): boolean {
  return typeof setting === 'boolean' ? setting : hasPythonName(name);
}

/** Whether a text imports the package, be it in Python that a shell script holds. */
export function importsCloudify(text: string): boolean {
  return /\b(?:from|import)[ \t]+(?:[\w.]+,[ \t]*)*(?:cloudify|ctxwrapper)\b/.test(text);
}

/** Whose relationships a text can ask `ctx` for: no one's, the instance's, or its targets' too. */
export type Reach = 'none' | 'own' | 'all';

/** A target that is followed by no member may be handed to a function that goes on from there. */
const beyondTarget =
  /\btarget[. ]+instance[. ]+relationships\b|\.target(?:\.instance)?[ \t]*(?:[,)\]]|\bfor\b|$)/m;

export function reachOf(text: string): Reach {
  if (!/\b(?:relationships|capabilities)\b/.test(text)) return 'none';
  return beyondTarget.test(text) ? 'all' : 'own';
}
