import type { Footprint, ResourceObject } from '../../model/driver.js';
import { releaseType } from '../../model/kubernetes.js';
import type { Value, ValueMap } from '../../model/value.js';
import { mapAt, plainAt, textAt } from './objects/fields.js';
import {
  definitionKind,
  findName,
  groupKindOf,
  keyOf,
  kindDefinedBy,
} from './objects/object-name.js';

/**
 * A namespace takes its objects with it, a definition its custom resources, and a release its
 * members. A uid finds one object under two names for its server.
 */
export function footprintOf(identity: ValueMap, type: string, object: ResourceObject): Footprint {
  const server = textAt(identity, 'server') ?? '';
  const { inputs, value } = object;
  const namespace = plainAt(inputs, 'namespace');
  if (type !== releaseType) {
    return ofObject(server, plainAt(inputs, 'manifest'), namespace, textAt(value, 'uid'));
  }
  const members = Object.entries(mapAt(value, 'objects')).map(([key, manifest]) =>
    ofObject(server, manifest, namespace, textAt(value, 'live', key, 'metadata', 'uid')),
  );
  return {
    holds: members.flatMap(({ holds }) => holds),
    needs: [`${server} namespace ${textAt(namespace)}`, ...members.flatMap(({ needs }) => needs)],
  };
}

function ofObject(server: string, manifest: Value, namespace: Value, uid?: string): Footprint {
  const name = findName(manifest, namespace);
  if (!name) return { holds: [], needs: [] };
  const kind = groupKindOf(manifest);
  const itself = [`${server} object ${keyOf(name)}`, ...(uid === undefined ? [] : [`uid ${uid}`])];
  const holds = [...itself];
  if (kind === 'Namespace') holds.push(`${server} namespace ${name.name}`);
  if (kind === definitionKind) holds.push(`${server} kind ${kindDefinedBy(manifest)}`);
  const around = [`${server} namespace ${name.namespace}`, `${server} kind ${kind}`];
  return { holds, needs: [...itself, ...around] };
}
