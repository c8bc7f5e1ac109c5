import { failure } from '../../../model/diagnostic.js';
import type { ExpressionMap } from '../../../model/expression.js';
import { member } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import type { CloudType } from '../../cloud/cloud-type.js';
import { joined, translate, type FieldTable } from '../../cloud/field-table.js';
import { regularTypes, type Regular } from '../../cloud/regular.js';
import { words } from '../../declare/properties.js';
import { earlyText } from '../../written/written.js';
import { projectOf } from './client.js';
import { cleanName, defaultName, gcp } from './names.js';
import { bySelfLink, computeUrl, givenName, passOver } from './node.js';

interface GcpRegular extends Regular {
  /** The plugin's. A resource that it has made would be replaced for any other. */
  readonly description?: string;
  /** Whether the plugin cleans a name that is given, and not only its default. */
  readonly cleansName?: boolean;
  /** The members of `additional_settings`. They win over `fields`. */
  readonly settings?: FieldTable;
  /** Those that the plugin writes over, between spaces. */
  readonly overwritten?: string;
  /** Its place in a project of Compute Engine, such as `global/networks`. It gives a `selfLink`. */
  readonly collection?: string;
}

export interface GcpType extends Omit<GcpRegular, 'tested'> {
  /** For `use_external_resource`: what the data source of the same name needs besides the name. */
  foundBy?(node: CloudNode): ExpressionMap;
}

const fromConventions = regularTypes<GcpRegular>({
  idProperty: 'name or a resource_id',
  givenId: givenName,
  defaultName,
  implied: (node, type) => node.related(gcp(type))[0]?.attribute('selfLink') ?? null,
  importId: bySelfLink,
  inputs(node, { description, cleansName, settings, overwritten = '' }, inputs) {
    const name = member(inputs, 'name') ?? null;
    const own = {
      ...(description !== undefined && { description }),
      ...inputs,
      ...(cleansName && { name: cleanName(name) }),
    };
    if (!settings) return own;
    const more = node.config.nested('additional_settings');
    passOver(node, more, ...words(overwritten));
    return joined(own, translate(more, settings));
  },
  attributes: (main, { name, collection }) => ({
    ...(name !== undefined && { name: main(name), resource_id: main(name) }),
    ...(collection !== undefined && { selfLink: main('self_link') }),
  }),
  reference(name, { collection }, node) {
    const project = projectOf(node);
    const isLocated = project !== null && collection?.startsWith('global/') === true;
    return {
      name,
      resource_id: name,
      ...(isLocated && { selfLink: computeUrl(project, `/${collection}/`, name) }),
    };
  },
});

/** A type that is one main resource, whose `name` is the node's unless the type says otherwise. */
export function regular(type: GcpType): CloudType {
  const { resource, settings, cleansName, tables = [] } = type;
  return fromConventions({
    name: 'name',
    ...(type.foundBy && {
      lookUp: (node, name) =>
        node.lookUp(resource, {
          ...type.foundBy?.(node),
          name: cleansName ? cleanName(name) : name,
        }),
    }),
    ...type,
    tested: 'planned',
    tables: [...tables, ...(settings ? [{ type: resource, fields: settings }] : [])],
  });
}

/** A type whose resource depends on one field. The first variant stands for it in the reference. */
export function chosenBy(
  key: string,
  variants: { readonly [value: string]: CloudType },
  notes: string,
): CloudType {
  const [first, ...others] = Object.values(variants);
  if (!first) throw new Error(`${key} has no variants.`);
  return {
    ...first,
    notes,
    tables: [first, ...others].flatMap(({ tables = [] }) => tables),
    build(node) {
      const written = node.config.written(key);
      const value = earlyText(written);
      const variant = value === undefined ? first : member(variants, value);
      if (variant) return variant.build(node);
      const message = `${key} must be one of ${Object.keys(variants).join(', ')}.`;
      throw failure('invalid-property', message, written.locate());
    },
  };
}
