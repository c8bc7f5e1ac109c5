import { failure, type TopoplanError } from '../../../model/diagnostic.js';
import { parseJson } from '../../../model/json.js';
import { isTruthy, pythonText } from '../../../model/python-text.js';
import { isKnown, reveal } from '../../../model/secret.js';
import type { Value } from '../../../model/value.js';
import { pythonJson } from '../../../model/python-json.js';

export interface CommandLine {
  readonly args: readonly Value[];
  readonly printsJson: boolean;
}

/** A mistake in a call. Its message goes to the script, after `ctx: `. */
export function misuse(message: string): TopoplanError {
  return failure('invalid-ctx-call', message);
}

/** Takes the options of Cloudify's `ctx` out, wherever they stand before a `--`. */
export function parseCommandLine(words: readonly string[]): CommandLine {
  const positional: string[] = [];
  const remaining = [...words];
  let printsJson = false;
  let prefix = '@';
  for (let word = remaining.shift(); word !== undefined; word = remaining.shift()) {
    const [, option, attached] = /^(-t|--timeout|--json-arg-prefix)(?:=(.*))?$/.exec(word) ?? [];
    if (option !== undefined) {
      const setting = attached ?? remaining.shift();
      if (setting === undefined) throw misuse(`${option} needs a value`);
      if (option === '--json-arg-prefix') prefix = setting;
    } else if (word === '-j' || word === '--json-output') {
      printsJson = true;
    } else {
      positional.push(...(word === '--' ? remaining.splice(0) : [word]));
    }
  }
  const args = positional.map((word, index) => {
    try {
      return word.startsWith(prefix) ? parseJson(word.slice(prefix.length)) : word;
    } catch {
      throw misuse(`argument ${index + 1} starts with ${prefix} but is not JSON`);
    }
  });
  return { args, printsJson };
}

/** Without `-j`, whatever Python counts as false prints as nothing. */
export function formatResult(result: Value, printsJson: boolean): string {
  const { value } = reveal(result);
  if (!isKnown(value)) throw misuse('that value is not known yet');
  if (printsJson) return pythonJson(value);
  return isTruthy(value) ? pythonText(value) : '';
}
