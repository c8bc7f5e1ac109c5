import type { Instance } from '../../model/topology.js';
import { earlyBoolean, propertyOf } from '../written/written.js';
import type { CloudNode } from './cloud-node.js';
import { unsupported } from './field-table.js';

/** Whether the node only refers to something that exists. */
export function isExternal({ properties }: CloudNode): boolean {
  return earlyBoolean(properties.written('use_external_resource')) === true;
}

/** The same for another node, whose property does not count as read for that. */
export function isExternalTarget({ instance }: { readonly instance: Instance }): boolean {
  return earlyBoolean(propertyOf(instance, 'use_external_resource')) === true;
}

/** What describes something that exists has no effect on it, and so needs no mapping. */
export function ignoreIfExternal(node: CloudNode): void {
  if (!isExternal(node)) return;
  node.config.ignore(...node.config.keys);
  node.properties.ignore(...node.properties.keys);
}

/** `create_if_missing` has an effect only beside `use_external_resource`. */
export function requireSettledOwner(node: CloudNode): void {
  const written = node.properties.written('create_if_missing');
  if (!isExternal(node) || !earlyBoolean(written)) return;
  throw unsupported(
    written,
    'What a destroy deletes would depend on what happened to exist. Set it to false to refer to the resource, or use_external_resource to false to own it, and import it if it exists.',
  );
}
