import { error, hasErrors, type Diagnostic, type Locate } from '../model/diagnostic.js';
import { describeKind, isMap, type Value, type ValueMap } from '../model/value.js';
import { parseYaml } from '../model/yaml.js';

/** A value that the user supplies for a deployment input. It may hold intrinsic functions. */
export interface GivenInput {
  readonly name: string;
  readonly value: Value;
  /** Whether it comes from `name=value`, so that the input's declared type decides its meaning. */
  readonly isText: boolean;
  /** Takes a path into `value`. */
  readonly locate?: Locate;
}

/** No diagnostic quotes a value, since any of them may be a secret. */
export interface GivenInputs {
  readonly inputs: GivenInput[];
  readonly diagnostics: Diagnostic[];
}

export function givenValues(map: ValueMap): GivenInput[] {
  return Object.entries(map).map(([name, value]) => ({ name, value, isText: false }));
}

/** Reads a YAML or JSON map of input names to values. An empty file gives no inputs. */
export function parseInputsFile(text: string, file: string): GivenInputs {
  const { value, locate, diagnostics } = parseYaml(text, file);
  if (value === null) return { inputs: [], diagnostics };
  if (!isMap(value)) {
    const message = `Inputs must be a map of names to values, not ${describeKind(value)}.`;
    const hint = 'Write one "name: value" a line.';
    return { inputs: [], diagnostics: [error('invalid-inputs', message, { ...locate(), hint })] };
  }
  const inputs = givenValues(value).map((input): GivenInput => ({
    ...input,
    locate: (path = []) => locate([input.name, ...path]),
  }));
  return { inputs, diagnostics };
}

const hint = 'Write "a=1;b=2", with "\\;" for a semicolon in a value, or a JSON or YAML map.';

/** Reads `a=1;b=2`, or a JSON or YAML map. */
export function parseInputsText(text: string): GivenInputs {
  const isMapText = /^\s*(?:\{|[^=\n]*:(?:\s|$))/.test(text);
  if (isMapText) return parseInlineMap(text);

  const inputs: GivenInput[] = [];
  const diagnostics: Diagnostic[] = [];
  for (const [index, pair] of text.split(/(?<!\\);/).entries()) {
    if (pair.trim() === '') continue;
    const separator = pair.indexOf('=');
    const name = pair.slice(0, Math.max(0, separator)).trim();
    const value = pair.slice(separator + 1).replaceAll('\\;', ';');
    if (name !== '') inputs.push({ name, value: value.trim(), isText: true });
    else {
      const message = `Part ${index + 1} of the inputs is not of the form name=value.`;
      diagnostics.push(error('invalid-inputs', message, { hint }));
    }
  }
  return { inputs: hasErrors(diagnostics) ? [] : inputs, diagnostics };
}

/** There is no file to point at, so positions are left out. */
function parseInlineMap(text: string): GivenInputs {
  const { inputs, diagnostics } = parseInputsFile(text, '');
  return {
    inputs: inputs.map(({ name, value }) => ({ name, value, isText: false })),
    diagnostics: diagnostics.map((found) => ({
      severity: found.severity,
      code: found.code,
      message: `In the inputs on the command line: ${found.message}`,
      hint: found.hint ?? hint,
    })),
  };
}
