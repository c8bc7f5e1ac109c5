import { failure } from '../../model/diagnostic.js';
import { compareText } from '../../model/equality.js';
import { addressWithin, parseInnerAddress } from '../../model/module/inner-address.js';
import type { Path } from '../../model/path.js';
import type { Change, ChildChange } from '../../model/plan.js';
import {
  childrenOf,
  isMap,
  member,
  Unknown,
  type Value,
  type ValueMap,
} from '../../model/value.js';
import { at, membersAt, plainAt } from './fields.js';

/** A module's resources, as those of a child module that has the node's name. */
export function childrenOfModule({ address, action, prior, planned }: Change): ChildChange[] {
  // What cannot be listed yet is planned at apply, which only a module that is made anew allows.
  const isListed = !(at(planned?.value ?? null, 'objects') instanceof Unknown);
  const had = membersAt(prior?.value ?? null, 'objects');
  const has = isListed ? membersAt(planned?.value ?? null, 'objects') : {};
  const changes = membersAt(planned?.value ?? null, 'changes');
  const staysUp = action === 'update' || action === 'no-op';
  const keys = Object.keys({ ...has, ...(staysUp ? changes : had) }).toSorted(compareText);

  return keys.map((key): ChildChange => {
    const [was = null, is = null, change = null] = [had, has, changes].map((it) => member(it, key));
    const provider = plainAt(is ?? change ?? was, 'provider');
    const after = valuesOf(is, 'values');
    const child = {
      address: addressWithin(address.instance, parseInnerAddress(key)),
      provider: typeof provider === 'string' ? provider : '',
      after,
    };
    const importing = valuesOf(change, 'importing');
    if (importing && !staysUp && was !== null) {
      throw failure(
        'replaced-import',
        `Replacing the module would delete ${key}, which it then imports.`,
        {
          hint: 'Remove the import block, whose work is done.',
        },
      );
    }
    if (!staysUp && !importing) {
      const fate = was === null ? 'create' : is === null ? 'delete' : 'replace';
      return { ...child, action: fate, before: valuesOf(was, 'values') };
    }
    if (change === null) return { ...child, action: 'no-op', before: after };
    const actions = childrenOf(plainAt(change, 'actions'));
    const previous = plainAt(change, 'previous_address');
    return {
      ...child,
      ...(importing && { importing }),
      ...(typeof previous === 'string' && {
        movedFrom: addressWithin(address.instance, parseInnerAddress(previous)),
      }),
      action: actions.length > 1 ? 'replace' : (single.find((it) => it === actions[0]) ?? 'update'),
      before: valuesOf(change, 'before'),
      createFirst: actions.length > 1 && actions[0] === 'create',
      replacePaths: childrenOf(plainAt(change, 'replace_paths')) as Path[],
    };
  });
}

const single = ['no-op', 'create', 'delete', 'forget'] as const;

function valuesOf(holder: Value, name: string): ValueMap | null {
  return isMap(plainAt(holder, name)) ? membersAt(holder, name) : null;
}
