import { Call, partOf, type Expression } from '../../model/expression.js';
import { startsWithPath, type Path } from '../../model/path.js';
import { mapOf } from '../../model/value.js';
import type { ReadResource } from '../mapping.js';

/** The manifest has these before the object exists. */
const identity: readonly Path[] = [['kind'], ['metadata', 'name'], ['metadata', 'namespace']];

/** What lies at `path` in the object of the resource at an index. */
export function objectAttribute(read: ReadResource, index: number, path: Path): Expression {
  const live = partOf('lookup', new Call('kubernetes_fields', [read(index, ['object'])]), path);
  if (!identity.some((field) => startsWithPath(path, field))) return live;
  return new Call('coalesce', [partOf('lookup', read(index, ['manifest']), path), live]);
}

/** What lies at `path` in the map of a node's documents. `keys` has each one's key there. */
export function filesAttribute(
  read: ReadResource,
  keys: readonly string[],
  path: Path,
): Expression {
  const [key, ...rest] = path;
  if (key === undefined)
    return mapOf(keys.map((it, index) => [it, objectAttribute(read, index, [])]));
  const index = keys.findLastIndex((it) => it === key || `${it}#0` === key);
  return index < 0 ? null : objectAttribute(read, index, rest);
}
