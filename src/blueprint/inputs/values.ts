import { hasErrors, type Locate } from '../../model/diagnostic.js';
import { isExpressionMap, type Expression } from '../../model/expression.js';
import { isKnown, reveal } from '../../model/secret.js';
import { suggest } from '../../model/suggestion.js';
import { unknown, type Value } from '../../model/value.js';
import { expressionOf } from '../functions/intrinsic.js';
import type { GivenInput } from '../given-inputs.js';
import { limits } from '../../model/limits.js';
import { Report } from '../report.js';
import { Fragment } from '../syntax/fragment.js';
import { kindOf } from '../syntax/kind.js';
import { Conformer, type Property } from '../types/properties.js';
import { parseYaml } from '../../model/yaml.js';
import { plainScalar, spelled } from '../../model/yaml/scalar.js';
import { checkInputValue, type InputDeclaration } from './declaration.js';
import { acceptPassed, type PassedInput } from './passed.js';

export interface InputOptions {
  /** Later wins. */
  readonly given: readonly GivenInput[];
  /** For a Component's blueprint: its inputs, and where they are written. */
  readonly passed?: readonly PassedInput[];
  readonly locatePassed?: Locate;
  /** The inputs that are secret besides the `hidden` ones and those given as a `Secret`. */
  readonly sensitive: ReadonlySet<string>;
  /** Whether a required input that has no value is an error, or is bound to an unknown. */
  readonly missingInputs: 'error' | 'unknown';
  /** The inputs that some cluster gives. One that has no value is an error only where it is used. */
  readonly perCluster?: ReadonlySet<string>;
}

/** An input's value in the clear. It may still hold intrinsic functions. */
export interface InputValue {
  readonly value: Expression;
  readonly isSensitive: boolean;
  readonly isMissing: boolean;
}

export function inputValues(
  declarations: ReadonlyMap<string, InputDeclaration>,
  options: InputOptions,
  report: Report,
): Map<string, InputValue> {
  const given = new Map(options.given.map((input) => [input.name, input]));
  const passed = new Map(options.passed?.map((input) => [input.name, input]));
  for (const { name, locate } of [...given.values(), ...passed.values()]) {
    if (declarations.has(name)) continue;
    const hint = () => suggest(name, declarations.keys());
    report.error('unknown-input', `The blueprint has no input "${name}".`, locate, hint);
  }

  const conformer = new Conformer(report, limits.defaults);
  const values = new Map<string, InputValue>();
  for (const [name, declaration] of declarations) {
    const input = given.get(name);
    const revealed = reveal(input?.value ?? null);
    const handed = passed.get(name);
    let value: Expression | undefined;
    if (handed) value = acceptPassed(handed, declaration, conformer, report);
    else if (input)
      value = accept({ ...input, value: revealed.value }, declaration, conformer, report);
    else value = fallbackOf(declaration);
    const isMissing = value === undefined && options.missingInputs === 'error';
    if (isMissing && !options.perCluster?.has(name)) {
      const { locatePassed } = options;
      const hint = locatePassed
        ? "Give it in the Component's resource_config.deployment.inputs."
        : `Give it with -i ${name}=VALUE, or in a file of inputs.`;
      const locate = locatePassed ?? declaration.locate;
      report.error('missing-input', `Input "${name}" needs a value.`, locate, hint);
    }
    values.set(name, {
      value: value === undefined ? unknown : value,
      isSensitive: declaration.isHidden || options.sensitive.has(name) || revealed.paths.length > 0,
      isMissing: isMissing && options.perCluster?.has(name) === true,
    });
  }
  return values;
}

function accept(
  input: GivenInput,
  declaration: InputDeclaration,
  conformer: Conformer,
  report: Report,
): Expression {
  const { name, isText, value: written } = input;
  const value =
    isText && typeof written === 'string' ? fromText(written, declaration.type) : written;
  // A value with no file of its own is reported where its input is declared.
  const at = new Fragment(value, { locate: input.locate ?? (() => declaration.locate()) });
  const subject = { owner: `input "${name}"`, at };
  const expression = expressionOf(at);
  if (isKnown(value)) checkInputValue(expression, declaration, subject, conformer, report);
  return conformer.value(expression, declaration.type, subject);
}

/** Text that does not read as the type stays text, and so fails the type's check. */
function fromText(text: string, type: Property['type']): Value {
  if (type === 'boolean') return kindOf(plainScalar(text)) === 'boolean' ? plainScalar(text) : text;
  if (type === 'integer' || type === 'float') {
    if (/^[-+]?\d+$/.test(text)) return spelled('integer', text, text);
    return type === 'float' ? spelled('float', text, text) : text;
  }
  if (type !== 'list' && type !== 'dict' && typeof type !== 'object') return text;
  const { value, diagnostics } = parseYaml(text, '');
  return hasErrors(diagnostics) || value === null ? text : value;
}

/** Unlike a property's, an input's default of null is no default. */
function fallbackOf(declaration: InputDeclaration): Expression | undefined {
  const { type, default: fallback = null, isRequired, locate } = declaration;
  if (fallback !== null) return fallback;
  if (typeof type === 'object') {
    const trial = new Report();
    const subject = { owner: type.name, at: new Fragment({}, { locate }) };
    const defaults = new Conformer(trial, limits.defaults).value({}, type, subject);
    const isComplete = !trial.hasErrors && isExpressionMap(defaults);
    if (isComplete && Object.keys(defaults).length > 0) return defaults;
  }
  return isRequired ? undefined : null;
}
