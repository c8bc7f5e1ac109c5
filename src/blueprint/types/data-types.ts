import { isExpressionMap, type Expression } from '../../model/expression.js';
import { suggest } from '../../model/suggestion.js';
import { expressionOf } from '../functions/intrinsic.js';
import type { Fragment } from '../syntax/fragment.js';
import { requireVersion, type Checking } from '../syntax/version.js';
import { primitives } from './primitives.js';
import type { Conformer, Properties, Property, Schema } from './properties.js';
import { TypeTable } from './type-table.js';

/** The blueprint's data types, and the reading of the property definitions that use them. */
export class DataTypes {
  readonly table: TypeTable<Schema>;
  readonly conformer: Conformer;
  readonly checking: Checking;

  constructor(
    declarations: ReadonlyMap<string, Fragment>,
    conformer: Conformer,
    checking: Checking,
  ) {
    this.conformer = conformer;
    this.checking = checking;
    const build = (name: string, declaration: Fragment): Schema => this.#build(name, declaration);
    this.table = new TypeTable('data type', declarations, build, checking.report);
  }

  /** The primitive type or data type that a `type` field names. */
  typeOf(field: Fragment): Property['type'] {
    const { text } = field;
    if (!text) return undefined;
    const primitive = primitives.get(text);
    if (!primitive) return this.table.namedBy(field, () => primitiveHint(text));
    requireVersion(primitive.since ?? 0, `The type ${text}`, field, this.checking);
    return text;
  }

  /** A type's own properties followed by those that it inherits. */
  properties(owner: string, written: Fragment, inherited: Properties = new Map()): Properties {
    if (written.keys().length === 0) return inherited;
    const properties = new Map<string, Property>();
    for (const [name, definition] of written.entries()) {
      properties.set(name, this.#property(`${owner}.${name}`, definition, inherited.get(name)));
    }
    for (const [name, property] of inherited) {
      if (!properties.has(name)) properties.set(name, property);
    }
    return properties;
  }

  /** A definition replaces the inherited one, except that defaults of one data type merge. */
  #property(name: string, definition: Fragment, inherited: Property | undefined): Property {
    const type = this.typeOf(definition.get('type'));
    const field = definition.get('default');
    const subject = { owner: `the default of ${name}`, at: field, isPartial: true };
    let fallback: Expression | undefined = field.value === null ? null : undefined;
    if (field.isSet || typeof type === 'object') {
      const written = field.isSet ? expressionOf(field) : {};
      const base = inherited?.type === type ? inherited?.default : undefined;
      fallback = this.conformer.value(
        written,
        type,
        subject,
        [],
        isExpressionMap(base) ? base : {},
      );
    }
    return {
      type,
      default: fallback,
      isRequired: definition.get('required').boolean ?? true,
      description: definition.get('description').text,
    };
  }

  #build(name: string, declaration: Fragment): Schema {
    if (primitives.has(name)) {
      const message = `A data type cannot take the name of the primitive type ${name}.`;
      this.checking.report.error('reserved-name', message, declaration.locate);
    }
    const from = declaration.get('derived_from');
    const parent = this.table.namedBy(from);
    return {
      name,
      properties: this.properties(name, declaration.get('properties'), parent?.properties),
      isOpen: parent?.isOpen ?? from.isSet,
    };
  }
}

const otherLanguages = new Map([
  ['str', 'string'],
  ['int', 'integer'],
  ['number', 'float'],
  ['bool', 'boolean'],
  ['array', 'list'],
  ['map', 'dict'],
  ['object', 'dict'],
]);

function primitiveHint(name: string): string | undefined {
  const meant = otherLanguages.get(name);
  return meant === undefined ? suggest(name, primitives.keys()) : `Did you mean "${meant}"?`;
}
