import { declarationPrefix } from '../../model/address.js';
import type { Locate } from '../../model/diagnostic.js';
import { Call, concealExpression, fromInput, mapOperands, partOf } from '../../model/expression.js';
import type { Expression, ExpressionMap } from '../../model/expression.js';
import { isKnown, isMarked, reveal } from '../../model/secret.js';
import { unknown, type Value } from '../../model/value.js';
import type { Blueprint, Node } from '../blueprint.js';
import type { InputValue } from '../inputs/values.js';
import type { Report } from '../report.js';
import { kindOf, nameKind } from '../syntax/kind.js';
import { fitsPrimitive } from '../types/primitives.js';
import { DeploymentFunctions, type DeploymentFacts } from './deployment.js';
import { Intrinsic, isStep, stepOf } from './intrinsic.js';
import { attributeFunctions, attributePathsOf, checkArguments } from './references.js';
import { followProperty, inputNamed, isDeadEnd, nodeNamed, reportDeadEnd } from './references.js';
import type { Roles } from './references.js';
import { StaticValues } from './static-values.js';

/** A place in the blueprint. A function has one result in each. */
export interface Scope {
  readonly roles: Roles;
  /** `undefined` marks a function whose result is being worked out. */
  readonly results: Map<Intrinsic, Expression | undefined>;
}

export function newScope(roles: Roles): Scope {
  return { roles, results: new Map() };
}

/** Unwinds a long chain of references, so that its far end is resolved first. */
class Postponed extends Error {
  readonly call: Intrinsic;
  readonly scope: Scope;

  constructor(call: Intrinsic, scope: Scope) {
    super();
    this.call = call;
    this.scope = scope;
  }
}

const deepestRecursion = 200;

type Declarations = Pick<Blueprint, 'nodes' | 'labels' | 'displayName'>;

/**
 * Replaces each `Intrinsic` with what it means for a node. The functions that read attributes stay,
 * as plain calls whose first argument is a node's full name, until an instance is chosen for them.
 * A mistake is reported, and stands as an unknown.
 */
export class Resolver {
  readonly statics: StaticValues;
  readonly deployment: DeploymentFunctions;
  readonly #blueprint: Declarations;
  readonly #inputs: ReadonlyMap<string, InputValue>;
  readonly #inputPrefix: string;
  readonly #report: Report;
  readonly #ownerOf: (node: string) => Resolver | undefined;
  readonly #scopes = new Map<Node | undefined, Scope>();
  readonly #constantInputs = new Map<string, Expression>();
  #depth = 0;

  /** `ownerOf` gives the resolver of a node whose properties rest on other inputs than these. */
  constructor(
    blueprint: Declarations,
    inputs: ReadonlyMap<string, InputValue>,
    facts: DeploymentFacts,
    report: Report,
    ownerOf: (node: string) => Resolver | undefined = () => undefined,
  ) {
    this.statics = new StaticValues(report);
    this.deployment = new DeploymentFunctions(blueprint, facts, this.statics, (written) =>
      this.#walk(written, this.scopeOf()),
    );
    this.#blueprint = blueprint;
    this.#inputs = inputs;
    this.#inputPrefix = declarationPrefix(facts);
    this.#report = report;
    this.#ownerOf = ownerOf;
  }

  /** The scope of a node, or else of what belongs to no node. */
  scopeOf(node?: Node): Scope {
    const scope = this.#scopes.get(node) ?? newScope(node ? { SELF: node.name } : {});
    this.#scopes.set(node, scope);
    return scope;
  }

  resolve(expression: ExpressionMap, scope: Scope): ExpressionMap;
  resolve(expression: Expression, scope: Scope): Expression;
  resolve(expression: Expression, scope: Scope): Expression {
    const waiting: Postponed[] = [];
    for (;;) {
      const next = waiting.at(-1);
      this.#depth = 0;
      try {
        if (!next) return this.#walk(expression, scope);
        this.#compute(next.call, next.scope);
        waiting.pop();
      } catch (thrown) {
        if (!(thrown instanceof Postponed)) throw thrown;
        next?.scope.results.set(next.call, undefined);
        waiting.push(thrown);
      }
    }
  }

  /**
   * The revealed value of a setting that shapes the plan, or `undefined` if it is not known. With
   * `locate`, one that waits for a secret or an attribute is reported.
   */
  settle(expression: Expression, scope: Scope, locate?: Locate): Value | undefined {
    const value = this.statics.of(this.resolve(expression, scope));
    if (value === undefined && locate) this.#reportDynamic('This value', locate);
    return value !== undefined && isKnown(value) ? reveal(value).value : undefined;
  }

  #walk(expression: Expression, scope: Scope): Expression {
    if (typeof expression !== 'object' || !this.statics.sizes.of(expression).hasCalls) {
      return expression;
    }
    this.#depth++;
    const result =
      expression instanceof Intrinsic
        ? this.#resultOf(expression, scope)
        : mapOperands(expression, (operand) => this.#walk(operand, scope));
    this.#depth--;
    return result;
  }

  #resultOf(call: Intrinsic, scope: Scope): Expression {
    const known = scope.results.get(call);
    if (known !== undefined) return known;
    if (scope.results.has(call)) {
      this.#report.error(
        'cycle',
        `The result of this ${call.name} depends on itself.`,
        call.locate,
      );
      return unknown;
    }
    if (this.#depth > deepestRecursion) throw new Postponed(call, scope);
    return this.#compute(call, scope);
  }

  #compute(call: Intrinsic, scope: Scope): Expression {
    scope.results.set(call, undefined);
    try {
      const result = checkArguments(call, this.#report) ? this.#apply(call, scope) : unknown;
      this.statics.admit(result, call.locate);
      this.statics.of(result);
      scope.results.set(call, result);
      return result;
    } catch (thrown) {
      scope.results.delete(call);
      throw thrown;
    }
  }

  #apply(call: Intrinsic, scope: Scope): Expression {
    const { name, locate } = call;
    const args = call.args.map((argument) => this.#walk(argument, scope));
    if (name === 'get_input') return this.#input(call, args, scope);
    if (name === 'get_property') return this.#property(call, args, scope);
    if (attributeFunctions.has(name)) return this.#attribute(call, args, scope);
    return this.deployment.apply(call, args) ?? new Call(name, args, locate);
  }

  #input(call: Intrinsic, [first = null, ...path]: Expression[], scope: Scope): Expression {
    const written = this.#nameIn(call, first);
    if (written === undefined) return unknown;
    const name = inputNamed(written, call, { inputs: this.#inputs, report: this.#report });
    if (name === undefined) return unknown;
    if (this.#inputs.get(name)?.isMissing) {
      const message = `Input "${name}" needs a value here, and only some clusters give it one.`;
      const hint = `Give it for every cluster in the fleet, or with -i ${name}=VALUE.`;
      this.#report.error('missing-input', message, call.locate, hint);
    }
    const whole = this.#constantInputs.get(name) ?? this.#labelled(name, scope);
    const result = partOf('select', whole, path.map(stepOf), call.locate);

    const type = call.fragment.get('type').text;
    const value = type === undefined ? undefined : this.statics.of(result);
    if (type !== undefined && value !== undefined && !fitsPrimitive(reveal(value).value, type)) {
      const message = `Input "${name}" must be of type ${type} here.`;
      this.#report.error('wrong-type', message, call.locate);
    }
    return result;
  }

  /** The functions in an input's value take their meaning from where the input is used. */
  #labelled(name: string, scope: Scope): Expression {
    const { value = null, isSensitive = false } = this.#inputs.get(name) ?? {};
    const resolved = this.#walk(value, scope);
    const labelled = fromInput(
      this.#inputPrefix + name,
      isSensitive ? concealExpression(resolved) : resolved,
    );
    if (resolved === value) this.#constantInputs.set(name, labelled);
    return labelled;
  }

  #property(call: Intrinsic, [first = null, ...steps]: Expression[], scope: Scope): Expression {
    const node = this.#nodeIn(call, first, scope);
    if (!node) return unknown;
    // Going in as far as the path is plain keeps the result apart from the node's other properties.
    const plain = steps.map((step) => stepOf(this.statics.of(step) ?? unknown));
    const end = plain.findIndex((step) => !isStep(step));
    const path = (end < 0 ? plain : plain.slice(0, end)).filter(isStep);
    const found = followProperty(node.properties, path);
    if (isDeadEnd(found)) {
      reportDeadEnd(call, node.name, path, found, this.#report);
      return unknown;
    }
    const owner = this.#ownerOf(node.name);
    const part = owner
      ? owner.resolve(found.part, owner.scopeOf(node))
      : this.#walk(found.part, this.scopeOf(node));
    return partOf('select', part, [...found.rest, ...steps.slice(path.length)], call.locate);
  }

  #attribute(call: Intrinsic, [first = null, ...steps]: Expression[], scope: Scope): Expression {
    const node = this.#nodeIn(call, first, scope);
    if (!node) return unknown;
    if (call.name !== 'get_attributes_dict') {
      return new Call(call.name, [node.name, ...steps.map(stepOf)], call.locate);
    }
    const paths: Expression[] = [];
    for (const path of attributePathsOf(steps)) {
      const names = path.map((step) => this.#nameIn(call, step));
      if (names.includes(undefined)) return unknown;
      paths.push({ key: names.join('.'), path });
    }
    return new Call(call.name, [node.name, ...paths], call.locate);
  }

  #nodeIn(call: Intrinsic, argument: Expression, { roles }: Scope): Node | undefined {
    const written = this.#nameIn(call, argument);
    const declared = { nodes: this.#blueprint.nodes, report: this.#report };
    return written === undefined ? undefined : nodeNamed(written, call, roles, declared);
  }

  /** A name shapes the plan and shows in it, so it can be neither late nor secret. */
  #nameIn(call: Intrinsic, argument: Expression): string | undefined {
    const value = this.statics.of(argument);
    if (value === undefined) return this.#reportDynamic(`A name in ${call.name}`, call.locate);
    if (!isKnown(value)) return undefined;
    const step = stepOf(value);
    if (isStep(step)) return String(step);
    const given = isMarked(value) ? 'a sensitive value' : nameKind(kindOf(value));
    this.#report.error(
      'invalid-argument',
      `A name in ${call.name} cannot be ${given}.`,
      call.locate,
    );
    return undefined;
  }

  #reportDynamic(subject: string, locate: Locate | undefined): undefined {
    const message = `${subject} must be known before planning.`;
    const hint = 'It can use inputs and properties, but no secret, attribute or capability.';
    this.#report.error('not-static', message, locate, hint);
    return undefined;
  }
}
