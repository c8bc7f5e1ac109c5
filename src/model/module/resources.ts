import { compareText } from '../equality.js';
import { groupBy } from '../grouping.js';
import { valueAt } from '../path.js';
import { reveal } from '../secret.js';
import { isMap, mapOf, Unknown, type Value, type ValueMap } from '../value.js';
import { parseInnerAddress } from './inner-address.js';

/**
 * The plugin's `resources` attribute, from maps of `{provider, values}` by address. It has the
 * blocks of a state file under their bare names, so of two with one name the later one stands.
 */
export function stateResources(maps: readonly Value[]): Value {
  const unknown = maps.map((map) => reveal(map).value).find((map) => map instanceof Unknown);
  if (unknown !== undefined) return unknown;
  const objects = maps
    .flatMap((map) => keysOf(map).map((text) => ({ ...parseInnerAddress(text), map, text })))
    .filter(({ deposed }) => deposed === undefined);
  const blocks = groupBy(objects, ({ modulePath, mode, type, resource }) =>
    [modulePath, mode, type, resource.name].join(' '),
  );
  const inOrder = [...blocks].toSorted(([a], [b]) => compareText(a, b));
  return mapOf(
    inOrder.flatMap(([, members]): [string, ValueMap][] => {
      const instances = members
        .toSorted((a, b) => compareKeys(a.resource.key, b.resource.key))
        .map(({ resource: { key }, map, text }) => ({
          ...(key !== undefined && { index_key: key }),
          attributes: valueAt(map, [text, 'values']) ?? null,
        }));
      return members
        .slice(0, 1)
        .map(({ modulePath, mode, type, resource: { name }, map, text }) => {
          const provider = reveal(valueAt(map, [text, 'provider']) ?? null).value;
          const block = { mode, type, name, provider: `provider[${JSON.stringify(provider)}]` };
          return [name, { ...(modulePath && { module: modulePath }), ...block, instances }];
        });
    }),
  );
}

/** The keys of a map, which may be secret as a whole. */
function keysOf(map: Value): string[] {
  const plain = reveal(map).value;
  return isMap(plain) ? Object.keys(plain) : [];
}

function compareKeys(a: string | number = '', b: string | number = ''): number {
  return typeof a === 'number' && typeof b === 'number' ? a - b : compareText(`${a}`, `${b}`);
}
