import type { Enclosure } from '../../../model/driver.js';
import type { ValueMap } from '../../../model/value.js';
import { textAt } from './fields.js';
import { findTarget } from './inputs.js';
import { definitionKind, groupKindOf } from './object-name.js';

/** A namespace takes its objects with it, and a definition its custom resources. */
export function enclosureOf(server: string, inputs: ValueMap): Enclosure {
  const target = findTarget(inputs);
  if (!target) return { within: [] };
  const manifest = inputs['manifest'] ?? null;
  const kind = groupKindOf(manifest);
  const within = [inNamespace(server, target.namespace), `${server} kind ${kind}`];
  if (kind === 'Namespace') return { is: inNamespace(server, target.name), within };
  if (kind !== definitionKind) return { within };
  const defined = `${textAt(manifest, 'spec', 'names', 'kind')}.${textAt(manifest, 'spec', 'group')}`;
  return { is: `${server} kind ${defined}`, within };
}

export function inNamespace(server: string, namespace: string): string {
  return `${server} namespace ${namespace}`;
}
