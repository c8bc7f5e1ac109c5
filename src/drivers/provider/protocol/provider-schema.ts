import type { Mode } from '../../../model/address.js';
import { compareText } from '../../../model/equality.js';
import { parseJson } from '../../../model/json.js';
import type { Shapes } from '../../../model/shape.js';
import { mapOf } from '../../../model/value.js';
import { Message } from '../../../plugin/protobuf.js';
import {
  nestedType,
  objectType,
  type Field,
  type Fields,
  type IdentitySchema,
  type Nesting,
  type Schema,
} from '../schema.js';
import { parseType } from '../values/type.js';

/** A provider's answers about its schemas, as it sent them. */
export interface SchemaReplies {
  readonly protocol: number;
  readonly schemas: Uint8Array;
  readonly identities: Uint8Array;
}

/** All that a provider declares. A type is decoded when it is first asked for. */
export class ProviderSchema implements Shapes {
  /** Whether the provider wants to plan each delete. */
  readonly plansDestroy: boolean;
  /** Whether a process works without having been asked for its schema. */
  readonly isSchemaCallOptional: boolean;
  readonly hasProviderMeta: boolean;
  readonly settings: Schema;
  readonly #protocol: number;
  readonly #encoded: Readonly<Record<Mode, ReadonlyMap<string, Buffer>>>;
  readonly #identities: ReadonlyMap<string, Buffer>;
  readonly #decoded = new Map<Buffer, Schema>();

  constructor({ protocol, schemas, identities }: SchemaReplies) {
    const reply = new Message(schemas);
    const capabilities = reply.message(6);
    this.plansDestroy = capabilities.flag(1);
    this.isSchemaCallOptional = capabilities.flag(2);
    this.hasProviderMeta = reply.has(5);
    this.settings = readSchema(reply.message(1), protocol);
    this.#protocol = protocol;
    this.#encoded = { managed: reply.entries(2), data: reply.entries(3) };
    this.#identities = new Message(identities).entries(1);
  }

  names(mode: Mode): Iterable<string> {
    return [...this.#encoded[mode].keys()].sort(compareText);
  }

  find(mode: Mode, type: string): Schema | undefined {
    const bytes = this.#encoded[mode].get(type);
    if (!bytes) return undefined;
    const schema = this.#decoded.get(bytes) ?? readSchema(new Message(bytes), this.#protocol);
    this.#decoded.set(bytes, schema);
    return schema;
  }

  findIdentity(type: string): IdentitySchema | undefined {
    const bytes = this.#identities.get(type);
    if (!bytes) return undefined;
    const schema = new Message(bytes);
    const members = schema
      .messages(2)
      .map((attribute) => [attribute.text(1), parseType(parseJson(attribute.text(2)))] as const);
    return { version: schema.integer(1), type: ['object', mapOf(members)] };
  }
}

function readSchema(schema: Message, protocol: number): Schema {
  const fields = readBlock(schema.message(2), protocol);
  const type = objectType(fields);
  return { version: schema.integer(1), type, fields, sensitive: false, isBlock: false };
}

function readBlock(block: Message, protocol: number): Fields {
  return byName([
    ...block.messages(2).map((attribute) => readAttribute(attribute, protocol)),
    ...block.messages(3).map((nested) => readNestedBlock(nested, protocol)),
  ]);
}

function byName(fields: (readonly [string, Field])[]): Fields {
  return new Map(fields.sort(([a], [b]) => compareText(a, b)));
}

function readAttribute(attribute: Message, protocol: number): readonly [string, Field] {
  // Field 10 is `write_only` in protocol 5, and `nested_type` in protocol 6.
  const writeOnly = attribute.flag(protocol === 5 ? 10 : 11);
  const masked = attribute.flag(7);
  const common = {
    isBlock: false,
    required: attribute.flag(4),
    optional: attribute.flag(5),
    computed: attribute.flag(6),
    sensitive: masked || writeOnly,
    masked,
    writeOnly,
    minItems: 0,
    maxItems: Infinity,
  };
  const name = attribute.text(1);
  if (protocol === 5 || !attribute.has(10)) {
    return [name, { ...common, type: parseType(parseJson(attribute.text(2))) }];
  }
  const object = attribute.message(10);
  const nesting = readNesting(object.integer(3));
  const fields = byName(object.messages(1).map((inner) => readAttribute(inner, protocol)));
  return [name, { ...common, nesting, fields, type: nestedType(nesting, fields) }];
}

function readNestedBlock(block: Message, protocol: number): readonly [string, Field] {
  const nesting = readNesting(block.integer(3));
  const fields = readBlock(block.message(2), protocol);
  const minItems = block.integer(4);
  const field = {
    isBlock: true,
    type: nestedType(nesting, fields),
    required: minItems > 0,
    optional: minItems === 0,
    computed: false,
    sensitive: false,
    masked: false,
    writeOnly: false,
    nesting,
    fields,
    minItems,
    maxItems: block.integer(5) || Infinity,
  };
  return [block.text(1), field];
}

const nestings: readonly Nesting[] = ['single', 'list', 'set', 'map', 'group'];

function readNesting(code: number): Nesting {
  const nesting = nestings[code - 1];
  if (!nesting) throw new RangeError(`A provider's schema has the unknown nesting mode ${code}.`);
  return nesting;
}
