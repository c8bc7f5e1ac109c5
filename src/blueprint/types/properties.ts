import { Call, isExpressionMap, type Expression } from '../../model/expression.js';
import type { ExpressionMap } from '../../model/expression.js';
import { formatPath, type Path } from '../../model/path.js';
import { suggest } from '../../model/suggestion.js';
import { Literal, mapOf, member } from '../../model/value.js';
import { limitExceeded } from '../../model/limits.js';
import type { Report } from '../report.js';
import type { Fragment } from '../syntax/fragment.js';
import { kindOf, nameKind } from '../syntax/kind.js';
import { fitsPrimitive } from './primitives.js';

export interface Property {
  /** The name of a primitive type, or a data type. Absent when any value will do. */
  readonly type?: string | Schema;
  /** Null is a default like any other. */
  readonly default?: Expression;
  readonly isRequired: boolean;
  readonly description?: string;
}

export type Properties = ReadonlyMap<string, Property>;

/** A type that has properties, inherited ones included. */
export interface Schema {
  readonly name: string;
  readonly properties: Properties;
  /** Whether it takes undeclared properties too: a provider's type, or one with a broken parent. */
  readonly isOpen: boolean;
}

/** A value being checked. */
export interface Subject {
  /** `node "web"`. */
  readonly owner: string;
  /** Where the value at the empty path is, or would be, written. */
  readonly at: Fragment;
  /** A type's default may leave required fields for a node to give. */
  readonly isPartial?: boolean;
}

/** Checks values against their types and fills in defaults. */
export class Conformer {
  readonly #report: Report;
  readonly #limit: number;
  #spent = 0;

  /** Data types within data types multiply their defaults, so `limit` bounds the values made. */
  constructor(report: Report, limit: number) {
    this.#report = report;
    this.#limit = limit;
  }

  /** `inherited` is the default that a data type's value overrides field by field. */
  value(
    value: Expression,
    type: Property['type'],
    subject: Subject,
    path: Path = [],
    inherited?: Expression,
  ): Expression {
    if (type === undefined) return value;
    if (typeof type !== 'string' && isExpressionMap(value)) {
      return this.properties(value, type, subject, path, inherited);
    }
    const kind = kindOf(value);
    if (typeof type === 'string' ? fitsPrimitive(value, type) : kind === undefined) return value;

    const name = typeof type === 'string' ? type : type.name;
    const place = path.length === 0 ? subject.owner : `${formatPath(path)} of ${subject.owner}`;
    const given = name === 'regex' && kind === 'string' ? 'an invalid pattern' : nameKind(kind);
    const message = `The type of ${place} is ${name}, and it is given ${given}.`;
    this.#report.error('wrong-type', message, () => subject.at.locateValue(path));
    return value;
  }

  properties(
    given: ExpressionMap,
    schema: Schema,
    subject: Subject,
    path: Path = [],
    inherited?: Expression,
  ): ExpressionMap {
    const { properties } = schema;
    const undeclared = Object.entries(given).filter(([name]) => !properties.has(name));
    if (!schema.isOpen) {
      for (const [name] of undeclared) this.#reportUndeclared(name, schema, subject, path);
    }
    if (properties.size === 0) return given;
    this.#spent += properties.size;
    if (this.#spent > this.#limit) {
      throw limitExceeded(this.#limit, 'defaults to fill in', subject.at.locate);
    }

    const defaultOf = (name: string): Expression | undefined => {
      const found = isExpressionMap(inherited) ? member(inherited, name) : undefined;
      return found === undefined ? properties.get(name)?.default : found;
    };
    const valueOf = (name: string): Expression | undefined =>
      Object.hasOwn(given, name) ? given[name] : defaultOf(name);
    const isExternal = this.#isExternal(valueOf('use_external_resource'), subject, path);

    const entries: [string, Expression][] = [];
    for (const [name, { type, isRequired }] of properties) {
      const value = valueOf(name);
      if (value !== undefined) {
        entries.push([name, this.value(value, type, subject, [...path, name], defaultOf(name))]);
      } else if (isRequired && !isExternal && !subject.isPartial) {
        const message = `The required property ${formatPath([...path, name])} of ${subject.owner} has no value.`;
        this.#report.error('missing-property', message, () => subject.at.locate(path));
      }
    }
    return mapOf(schema.isOpen ? [...entries, ...undeclared] : entries);
  }

  #reportUndeclared(name: string, schema: Schema, subject: Subject, path: Path): void {
    const message = `The type "${schema.name}" has no property "${name}".`;
    const hint = () => suggest(name, schema.properties.keys());
    this.#report.error('unknown-property', message, () => subject.at.locate([...path, name]), hint);
  }

  /** An existing resource needs none of the properties that making one would. */
  #isExternal(flag: Expression | undefined, subject: Subject, path: Path): boolean {
    if (flag instanceof Call) {
      const message = 'use_external_resource must be true or false, not a function.';
      const locate = () => subject.at.locate([...path, 'use_external_resource']);
      const hint = 'Cloudify refuses it too, from release 6.4. Write the value itself.';
      this.#report.error('function-not-allowed', message, locate, hint);
    }
    return Boolean(flag instanceof Literal ? flag.meaning : flag);
  }
}
