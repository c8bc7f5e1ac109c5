import { sameValue } from '../../model/equality.js';
import { parseJson } from '../../model/json.js';
import { conceal } from '../../model/secret.js';
import { childrenOf, mapOf, member, type Value, type ValueMap } from '../../model/value.js';
import { at, plainAt, textAt } from './fields.js';

/**
 * The objects in a state file that a running program has saved. The file does not mark all that is
 * sensitive, so an object that `held` lacks has its id alone.
 */
export function savedObjects(state: string, held: ValueMap): ValueMap {
  const resources = childrenOf(at(parseJson(state), 'resources'));
  const managed = resources.filter((resource) => at(resource, 'mode') === 'managed');
  return mapOf(
    managed.flatMap((resource) =>
      childrenOf(at(resource, 'instances')).map((instance): [string, Value] => {
        const key = keyOf(resource, instance);
        const known = member(held, key);
        const id = at(instance, 'attributes', 'id');
        if (known !== undefined && sameValue(plainAt(known, 'values', 'id'), id))
          return [key, known];
        const provider = /provider\["([^"]+)"\]/.exec(textAt(resource, 'provider'))?.[1] ?? '';
        return [key, { provider, values: { id: marksId(instance) ? conceal(id) : id } }];
      }),
    ),
  );
}

function keyOf(resource: Value, instance: Value): string {
  const block = ['module', 'type', 'name'].map((name) => textAt(resource, name)).filter(Boolean);
  const index = at(instance, 'index_key');
  const deposed = textAt(instance, 'deposed');
  return [
    block.join('.'),
    index === null ? '' : `[${JSON.stringify(index)}]`,
    deposed && ` (deposed ${deposed})`,
  ].join('');
}

function marksId(instance: Value): boolean {
  return childrenOf(at(instance, 'sensitive_attributes')).some(
    (path) => at(childrenOf(path)[0] ?? null, 'value') === 'id',
  );
}
