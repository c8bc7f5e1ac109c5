import type { ExpressionMap } from '../../../model/expression.js';
import type { CloudNode, Handle } from '../../cloud/cloud-node.js';
import { translate, type FieldTable } from '../../cloud/field-table.js';
import type { Fields } from '../../cloud/fields.js';
import { earlyText } from '../../written/written.js';
import { below, type AzureRegular, type Within } from './regular.js';
import { tiedName } from './scope.js';

/** A type that is a part of another, which its parent's request may also list. */
export type PartType = AzureRegular & { readonly within: Within };

/** The rule for a list of such parts, for `furtherFields`. */
export function listOf({ fields, furtherFields }: PartType): FieldTable[string] {
  return { fields: { name: 'name', ...fields, ...furtherFields } };
}

/**
 * Adds a resource for each item of a list in the request. As blocks of the parent, they would make
 * it delete the parts that other nodes add.
 */
export function inlineParts(
  node: CloudNode,
  main: Handle,
  key: string,
  { resource, fields, defaults, within }: PartType,
): { readonly item: Fields; readonly part: string; readonly handle: Handle }[] {
  const parent: ExpressionMap = within.by.endsWith('_id')
    ? { [within.by]: main('id') }
    : {
        [within.by]: tiedName(main('name'), main('id')),
        resource_group_name: main('resource_group_name'),
      };
  return node.config.items(key).map((item, index) => {
    const name = item.written('name');
    const part = earlyText(name) ?? `${index}`;
    const inputs = { ...defaults, ...parent, name: name.value, ...translate(item, fields) };
    const handle = node.resource(resource, inputs, { part, importId: below(within.segment) });
    return { item, part, handle };
  });
}
