import type { InstanceAddress } from '../../model/address.js';
import { defaultTenant, parentLabel } from '../../model/composition.js';
import {
  Call,
  isExpressionList,
  partOf,
  type Expression,
  type ExpressionMap,
} from '../../model/expression.js';
import { membersOf } from '../../model/members.js';
import { member, unknown } from '../../model/value.js';
import type { Blueprint } from '../blueprint.js';
import { stepOf } from './intrinsic.js';
import type { StaticValues } from './static-values.js';

/** What a deployment knows of itself. */
export interface DeploymentFacts {
  readonly deployment?: string;
  readonly blueprintName?: string;
  /** Those that it has besides the blueprint's. */
  readonly labels?: ReadonlyMap<string, readonly Expression[]>;
  /** The Component that it is the inside of. */
  readonly within?: InstanceAddress;
  /** What that Component gives for `get_secret`, concealed. */
  readonly secrets?: ExpressionMap;
}

type Declarations = Pick<Blueprint, 'labels' | 'displayName'>;

/** The functions that ask about this deployment or another, and mean the same on every node. */
export class DeploymentFunctions {
  readonly #blueprint: Declarations;
  readonly #facts: DeploymentFacts;
  readonly #statics: StaticValues;
  readonly #resolve: (written: Expression) => Expression;

  /** `resolve` gives the meaning of what is written outside any node. */
  constructor(
    blueprint: Declarations,
    facts: DeploymentFacts,
    statics: StaticValues,
    resolve: (written: Expression) => Expression,
  ) {
    this.#blueprint = blueprint;
    this.#facts = facts;
    this.#statics = statics;
    this.#resolve = resolve;
  }

  /** `args` are resolved. Undefined for a call that stays as it is, as any other function's does. */
  apply(call: Call, args: readonly Expression[]): Expression | undefined {
    const { name, locate } = call;
    switch (name) {
      case 'get_secret':
        return this.#secret(call, args.map(stepOf));
      case 'get_label':
        return this.#label(call, args);
      case 'get_sys':
        return this.#system(args);
      case 'get_consumers':
        return new Call(name, [this.#facts.deployment ?? unknown, ...args], locate);
      case 'get_capability':
        return new Call(name, args.map(stepOf), locate);
      case 'get_environment_capability': {
        const parent =
          this.#label(call, [parentLabel, 0]) ?? new Call('get_label', [parentLabel], locate);
        return new Call('get_capability', [parent, ...args.map(stepOf)], locate);
      }
      default:
        return undefined;
    }
  }

  /** The values that the deployment is given for a label, and then those of its blueprint. */
  labelValues(key: string): Expression[] {
    const given = this.#facts.labels?.get(key) ?? [];
    const written = this.#blueprint.labels.get(key) ?? [];
    const declared = isExpressionList(written) ? written : [];
    const all = [...given, ...declared.map((it) => this.#resolve(it))];
    const meanings = all.map((it) => this.#statics.of(it) ?? it);
    return all.filter((_, index) => meanings.indexOf(meanings[index] ?? null) === index);
  }

  #secret({ name, locate }: Call, args: readonly Expression[]): Expression {
    const [first = null, ...path] = args;
    const key = this.#statics.of(first);
    const given = typeof key === 'string' ? member(this.#facts.secrets ?? {}, key) : undefined;
    if (given === undefined) return new Call(name, args, locate);
    // A manager keeps a secret as text.
    const text = new Call('concat', [given], locate);
    if (path.length === 0) return text;
    const content = membersOf(given) ?? new Call('secret_json', [text, first], locate);
    return partOf('select', content, path, locate);
  }

  #label({ locate }: Call, [key = null, index]: readonly Expression[]): Expression | undefined {
    const name = this.#statics.of(key);
    const values = typeof name === 'string' ? this.labelValues(name) : [];
    if (values.length === 0) return undefined;
    const path = index === undefined ? [] : [typeof index === 'string' ? Number(index) : index];
    return partOf('select', values, path.map(stepOf), locate);
  }

  #system(args: readonly Expression[]): Expression | undefined {
    const [entity, property] = args.map((argument) => this.#statics.of(argument));
    const { deployment = unknown, blueprintName = unknown } = this.#facts;
    if (entity === 'tenant' && property === 'name') return defaultTenant;
    if (entity !== 'deployment') return undefined;
    if (property === 'id') return deployment;
    if (property === 'blueprint') return blueprintName;
    if (property !== 'name') return undefined;
    return this.#resolve(this.#blueprint.displayName ?? deployment);
  }
}
