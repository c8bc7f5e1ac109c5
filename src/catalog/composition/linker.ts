import { error, failure, TopoplanError, type Diagnostic } from '../../model/diagnostic.js';
import { fold } from '../../model/evaluation.js';
import {
  Call,
  isConstant,
  mapOperands,
  operandsOf,
  partOf,
  type Expression,
  type ExpressionMap,
} from '../../model/expression.js';
import type { Path } from '../../model/path.js';
import { pythonText } from '../../model/python-text.js';
import { isKnown, isMarked } from '../../model/secret.js';
import { Literal, unknown } from '../../model/value.js';

/**
 * Where the values come from. Each gives `undefined` for what cannot be told yet, unless `isFinal`.
 * A mistake throws a `TopoplanError`.
 */
export interface Deployments {
  /** Whether an instance's attribute is one that composition gives. */
  gives(instance: string, attribute: string): boolean;
  /** What lies at the first `used` steps of `path`, which starts with the attribute's name. */
  attribute(instance: string, path: Path, isFinal: boolean): Promise<Part | undefined>;
  capability(id: string, name: string, isFinal: boolean): Promise<Expression | undefined>;
  consumers(id: string): Promise<readonly string[] | undefined>;
}

export interface Part {
  readonly expression: Expression;
  readonly used: number;
}

const readers = new Set(['get_capability', 'get_consumers', 'get_label', 'get_group_capability']);

/**
 * Puts what another deployment gives in place of each function that reads it. Before the final
 * round it leaves alone what it cannot tell yet, and reports nothing.
 */
export class Linker {
  readonly #deployments: Deployments;
  readonly #problems: Diagnostic[] | undefined;
  readonly #isStrict: boolean;
  readonly #needy = new WeakMap<object, boolean>();
  readonly #linked = new WeakMap<object, Expression>();
  /** What is being followed, as a capability may be made from itself. */
  readonly #trail = new Set<string>();

  /** It is the final one if it has `problems` to add to. A mistake then stands as an unknown. */
  constructor(deployments: Deployments, isStrict: boolean, problems?: Diagnostic[]) {
    this.#deployments = deployments;
    this.#isStrict = isStrict;
    this.#problems = problems;
  }

  /** Whether `link` has anything to do. */
  isNeededBy(expression: Expression): boolean {
    if (typeof expression !== 'object' || expression === null) return false;
    let found = this.#needy.get(expression);
    if (found === undefined) {
      found =
        this.#isReader(expression) || operandsOf(expression).some((it) => this.isNeededBy(it));
      this.#needy.set(expression, found);
    }
    return found;
  }

  link(expression: ExpressionMap): Promise<ExpressionMap>;
  link(expression: Expression): Promise<Expression>;
  async link(expression: Expression): Promise<Expression> {
    if (typeof expression !== 'object' || !expression || !this.isNeededBy(expression)) {
      return expression;
    }
    const known = this.#linked.get(expression);
    if (known !== undefined) return known;
    const operands: Expression[] = [];
    for (const operand of operandsOf(expression)) operands.push(await this.link(operand));
    let index = 0;
    const rebuilt = mapOperands(expression, () => operands[index++] ?? null);
    const linked = this.#isReader(rebuilt) ? await this.#attempt(rebuilt) : rebuilt;
    if (this.#problems) this.#linked.set(expression, linked);
    return linked;
  }

  #isReader(expression: Expression): expression is Call {
    if (!(expression instanceof Call)) return false;
    if (expression.name !== 'attribute') return readers.has(expression.name);
    const [instance, name = null] = expression.args;
    return typeof instance === 'string' && this.#deployments.gives(instance, nameOf(name) ?? '');
  }

  async #attempt(call: Call): Promise<Expression> {
    try {
      const found = await this.#read(call, this.#problems !== undefined);
      return found === undefined ? call : found;
    } catch (thrown) {
      if (!(thrown instanceof TopoplanError)) throw thrown;
      this.#problems?.push(...thrown.diagnostics.map((it) => ({ ...call.locate?.(), ...it })));
      return this.#problems ? unknown : call;
    }
  }

  async #read(call: Call, isFinal: boolean): Promise<Expression | undefined> {
    const [first = null, ...steps] = call.args;
    if (call.name === 'get_group_capability') throw noGroups();
    const subject = nameIn(call, first);
    if (subject === undefined) return unknown;
    if (call.name === 'get_label') {
      if (this.#isStrict) throw noLabel(subject);
      return unknown;
    }
    if (call.name === 'get_consumers') {
      const ids = await this.#deployments.consumers(subject);
      return ids ? (steps[0] === 'count' ? ids.length : ids) : unknown;
    }
    if (call.name === 'attribute') {
      const names = steps.slice(0, 3).map(nameOf);
      const end = names.indexOf(undefined);
      const path = names.slice(0, end < 0 ? undefined : end).filter((it) => it !== undefined);
      const part = await this.#deployments.attribute(subject, path, isFinal);
      if (!part) return undefined;
      const rest = steps.slice(part.used);
      const key = JSON.stringify(['attribute', subject, path]);
      return this.#follow(key, partOf('lookup', part.expression, rest, call.locate));
    }
    const name = nameIn(call, steps[0] ?? null);
    if (name === undefined) return unknown;
    const found = await this.#deployments.capability(subject, name, isFinal);
    if (found === undefined) return undefined;
    const key = JSON.stringify([subject, name]);
    return this.#follow(key, partOf('select', found, steps.slice(1), call.locate));
  }

  async #follow(key: string, expression: Expression): Promise<Expression> {
    if (this.#trail.has(key)) {
      throw failure('reference-cycle', 'This reads a capability that is made from itself.');
    }
    this.#trail.add(key);
    try {
      return await this.link(expression);
    } finally {
      this.#trail.delete(key);
    }
  }
}

function nameOf(expression: Expression): string | undefined {
  const value = fold(expression);
  if (value instanceof Literal) return value.text;
  return typeof value === 'string' || typeof value === 'number' ? pythonText(value) : undefined;
}

/** Undefined for an unknown, which is what a missing input or an earlier mistake stands as. */
function nameIn(call: Call, argument: Expression): string | undefined {
  const name = nameOf(argument);
  const value = fold(argument);
  if (name !== undefined || (isConstant(value) && !isKnown(value))) return name;
  if (isConstant(value) && !isMarked(value)) {
    throw failure('invalid-argument', `A name in ${call.name} must be text.`);
  }
  const message = `A name in ${call.name} must be known before apply, and cannot be sensitive.`;
  throw failure('unsupported', message, {
    hint: 'It can use inputs, properties, labels and the deployment id of a Component.',
  });
}

function noLabel(key: string): Error {
  return failure('missing-label', `The deployment has no label "${key}".`, {
    hint: 'Set it under "labels" in the blueprint, or for the deployment in topoplan.yaml.',
  });
}

function noGroups(): Error {
  const message = 'The function get_group_capability is not supported.';
  const hint = 'A store has no groups. List one get_capability for each deployment.';
  return new TopoplanError([error('unsupported-function', message, { hint })]);
}
