import {
  declarationPrefix,
  formatNode,
  instanceKey,
  modulesOf,
  slotOf,
  type InstanceAddress,
} from '../model/address.js';
import { standingAlone } from '../model/composition.js';
import { error, TopoplanError } from '../model/diagnostic.js';
import type { Ledger } from '../model/ledger.js';
import type { StoredResource } from '../model/state.js';
import type { Compiled } from './compile.js';

/**
 * Refuses to scale `name` where that would carry out a part of a removal that has not been applied:
 * delete what was removed, or what it rests on, or forget a Component that is still there.
 */
export function requireRemovalsApplied(ledger: Ledger, compiled: Compiled, name: string): void {
  const { desired, counts, standing } = compiled;
  const declared = new Set([...desired.resources.values()].map(({ address }) => slotOf(address)));
  const leaves = ({ address }: StoredResource): boolean =>
    !declared.has(slotOf(address)) && counts.scalesWith(address.instance, name);
  const leaving = new Set(ledger.resources.filter(leaves));
  if (leaving.size === 0) return;

  const removalsOf = removalsIn(counts.names);
  const touched = ledger.resources
    .filter((it) => leaving.has(it) || ledger.dependenciesOf(it).some((on) => leaving.has(on)))
    .flatMap(({ address }) => removalsOf(address.instance))
    .map((node) => `"${node}"`);
  // A plan that deletes stores only the Components that the blueprint has.
  const forgotten = Object.entries((ledger.decisions.standing ?? standingAlone).components)
    .filter(([id]) => !Object.hasOwn(standing.components, id))
    .flatMap(([id, { prefix }]) => {
      const component = componentAt(prefix);
      const [node] = removalsOf(component);
      if (node !== undefined) return [`"${node}"`];
      return counts.scalesWith(component, name) ? [] : [`The deployment "${id}" of a Component`];
    });
  const problems = [...new Set([...touched, ...forgotten])].map((subject) =>
    error('not-applied', `${subject} is gone from the blueprint, and that has not been applied.`, {
      hint: 'Apply first, or put it back.',
    }),
  );
  if (problems.length > 0) throw new TopoplanError(problems);
}

/** Gives the outermost of an instance's node and its Components that `names` lacks, if any. */
function removalsIn(names: readonly string[]): (instance: InstanceAddress) => string[] {
  const known = new Set(names);
  // Of a Component that has no instances, no node is named.
  const isExpanded = (prefix: string): boolean => names.some((it) => it.startsWith(prefix));
  return (instance) =>
    [...modulesOf(instance), instance]
      .filter((it) => !known.has(formatNode(it)) && isExpanded(declarationPrefix(it)))
      .slice(0, 1)
      .map(formatNode);
}

/** The Component that a module prefix names, without its keys. */
function componentAt(prefix: string): InstanceAddress {
  const nodes = prefix.replace(instanceKey, '').slice('module.'.length, -1).split('.module.');
  return nodes
    .map((node): InstanceAddress => ({ node, indexes: [], slot: [] }))
    .reduce((within, inner) => ({ ...inner, within }));
}
