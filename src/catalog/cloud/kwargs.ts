import { mapOf } from '../../model/value.js';
import { earlyMap, inside, type Written } from '../written/written.js';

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
