import { failure } from '../../model/diagnostic.js';
import type { Subject } from '../../model/driver.js';
import { suggest } from '../../model/suggestion.js';
import type { Fields as MessageFields } from '../../plugin/protobuf.js';
import { writeDynamicValue } from './protocol/dynamic-value.js';
import type { ProviderSchema } from './protocol/provider-schema.js';
import type { Fields, IdentitySchema, Schema } from './schema.js';
import { hasDynamic } from './values/type.js';

/** What calls about one type of resource or data source need to know. */
export interface ResourceType {
  readonly name: string;
  readonly schema: Schema;
  readonly identity: IdentitySchema | undefined;
  readonly plansDestroy: boolean;
  /** The `provider_meta` of each request. A provider that declares one expects at least null. */
  readonly meta: MessageFields | undefined;
}

/** Finds the types of one provider, and throws for one that it lacks or that cannot be hosted. */
export function typeFinder(
  schemas: ProviderSchema,
  provider: string,
): (subject: Subject) => ResourceType {
  const found = new Map<Schema, ResourceType>();
  return ({ mode, type: name }) => {
    const schema = schemas.find(mode, name);
    if (!schema) {
      const kind = mode === 'data' ? 'data source' : 'resource type';
      const hint = suggest(name, schemas.names(mode));
      throw failure('unknown-type', `${provider} has no ${kind} "${name}".`, hint ? { hint } : {});
    }
    const type = found.get(schema) ?? {
      name,
      schema: requireSupported(schema, name),
      identity: mode === 'managed' ? schemas.findIdentity(name) : undefined,
      plansDestroy: schemas.plansDestroy,
      meta: schemas.hasProviderMeta ? writeDynamicValue('dynamic', null) : undefined,
    };
    found.set(schema, type);
    return type;
  };
}

/**
 * OpenTofu sends a list or map of blocks with a dynamic attribute as one dynamic value, and
 * HashiCorp's provider libraries expect a plain list or map. Neither can be assumed.
 */
export function requireSupported(schema: Schema, owner: string): Schema {
  const block = findDynamicBlock(schema.fields);
  if (block === undefined) return schema;
  const reason = `its repeated block "${block}" has an attribute of no fixed type`;
  throw failure('unsupported-schema', `topoplan cannot use ${owner}: ${reason}.`);
}

function findDynamicBlock(fields: Fields): string | undefined {
  for (const [name, field] of fields) {
    if (!field.isBlock || !field.fields || !hasDynamic(field.type)) continue;
    const isRepeated = field.nesting === 'list' || field.nesting === 'map';
    const found = isRepeated ? name : findDynamicBlock(field.fields);
    if (found !== undefined) return found;
  }
  return undefined;
}
