import type { Expression, ExpressionMap } from '../../../model/expression.js';
import type { ImportId } from '../../../model/resource.js';
import { mapMembers, member } from '../../../model/value.js';
import type { CloudNode, Handle } from '../../cloud/cloud-node.js';
import type { CloudType, SchemaTable } from '../../cloud/cloud-type.js';
import { joined, translate, type FieldTable } from '../../cloud/field-table.js';
import { byResourceId, givenId, implied, isExternal } from './node.js';
import { specifiedTags, tagsOf } from './tags.js';

/** A type that is one main resource. */
export interface Regular extends Omit<CloudType, 'build' | 'tables'> {
  readonly fields: FieldTable;
  /** For an attribute that is left unset: the types of the target whose id it takes. */
  readonly implied?: { readonly [attribute: string]: string };
  /** The attribute that takes `resource_id`, or else the instance's id, where it is left unset. */
  readonly name?: string;
  /** Whether the plugin tags it after its creation. A text is its `ResourceType` in `TagSpecifications`. */
  readonly tags?: true | string;
  /** The attributes behind `aws_resource_id` and `aws_resource_arn`. Default: `id` and `arn`. */
  readonly id?: string;
  readonly arn?: string | null;
  /**
   * For `use_external_resource`: the argument by which the data source of the same name finds it,
   * or a look-up of another kind. Without one, such a node has only its id.
   */
  readonly lookUp?: string | ((node: CloudNode, id: Expression) => Handle);
  readonly importId?: ImportId;
  readonly ignoreChanges?: readonly string[];
  /** The tables that the functions below use. */
  readonly tables?: readonly SchemaTable[];
  /** Gives the resource's inputs, from those that all of the above has made. */
  inputs?(node: CloudNode, inputs: ExpressionMap): ExpressionMap | Promise<ExpressionMap>;
  /** Adds the resources that go with it. */
  companions?(node: CloudNode, main: Handle, inputs: ExpressionMap): void;
  /** Further runtime properties, from the resource or from its look-up. */
  attributes?(main: Handle, node: CloudNode): ExpressionMap;
}

export function regular(type: Regular): CloudType {
  const { resource, fields, tables = [] } = type;
  return {
    ...type,
    tables: [{ type: resource, fields }, ...tables],
    build: async (node) => {
      const main = isExternal(node) ? refer(node, type) : await make(node, type);
      if (!main) return;
      const { id = 'id', arn = 'arn' } = type;
      node.give({
        aws_resource_id: main(id),
        ...(arn !== null && { aws_resource_arn: main(arn) }),
        ...type.attributes?.(main, node),
      });
    },
  };
}

async function make(node: CloudNode, type: Regular): Promise<Handle> {
  const { name, tags, importId = byResourceId, ignoreChanges } = type;
  const written = translate(node.config, type.fields);
  const given = givenId(node);
  const unset = {
    ...mapMembers(type.implied ?? {}, (types) => implied(node, types)),
    ...(name !== undefined && { [name]: given ?? node.instance.id }),
  };
  const specified = typeof tags === 'string' ? specifiedTags(node, tags) : null;
  const tagged: ExpressionMap = tags
    ? { tags: tagsOf(node, member(written, 'tags') ?? null, specified) }
    : {};
  const usual = { ...joined(unset, written), ...tagged };
  const inputs = (await type.inputs?.(node, usual)) ?? usual;
  const main = node.resource(type.resource, inputs, { importId, ignoreChanges });
  type.companions?.(node, main, inputs);
  return main;
}

function refer(node: CloudNode, { resource, lookUp, name, fields }: Regular): Handle | undefined {
  const key = Object.keys(fields).find((it) => name !== undefined && fields[it] === name);
  const id = givenId(node) ?? (key === undefined ? null : node.config.take(key));
  if (id === null) throw node.mistake('With use_external_resource, a node needs a resource_id.');
  if (typeof lookUp === 'function') return lookUp(node, id);
  if (lookUp !== undefined) return node.lookUp(resource, { [lookUp]: id });
  node.give({ aws_resource_id: id });
  return undefined;
}
