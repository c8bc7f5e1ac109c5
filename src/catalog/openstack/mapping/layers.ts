import { mapOf } from '../../../model/value.js';
import type { Instance } from '../../../model/topology.js';
import { Fields, type Notice } from '../../cloud/fields.js';
import { earlyMap, inside, propertyOf, type Written } from '../../written/written.js';
import { isOlder, olderProperty } from './spellings.js';

/** Maps of which the later win, with the last `kwargs` among them over all. */
export function withKwargs(layers: readonly Written[]): Written[] {
  const opened = layers.map((layer) => ({ layer, members: earlyMap(layer) }));
  const holder = opened.findLast(({ members }) => members && 'kwargs' in members);
  const own = opened.map(({ layer, members }) =>
    members
      ? { ...layer, value: mapOf(Object.entries(members).filter(([key]) => key !== 'kwargs')) }
      : layer,
  );
  return holder ? [...own, inside(holder.layer, 'kwargs')] : own;
}

/** The inputs of the creating operation go over the property, one level deep. */
export function configOf(instance: Instance, creation: Fields, notice: Notice): Fields {
  const input = (name: string): Written[] => (creation.has(name) ? [creation.written(name)] : []);
  const layers = isOlder(instance)
    ? [propertyOf(instance, olderProperty(instance) ?? 'resource_config')]
    : withKwargs([propertyOf(instance, 'resource_config'), ...input('resource_config')]);
  return new Fields([...layers, ...input('args')], notice);
}
