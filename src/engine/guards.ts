import { formatAddress, formatDeclaration } from '../model/address.js';
import { error, type Diagnostic } from '../model/diagnostic.js';
import { isResource, type Change } from '../model/plan.js';
import { cascades } from './cascades.js';
import type { Planning } from './planning.js';

/** The reasons for which a plan that could be carried out must not be. */
export function objectionsTo(planning: Planning, changes: readonly Change[]): Diagnostic[] {
  const { deferred } = planning;
  const unreplaced = [...planning.selection.replaced].filter((address) => deferred.has(address));
  return [
    ...protections(planning, changes),
    ...strandings(planning, changes),
    ...collisions(planning, changes),
    ...cascades(planning, changes),
    ...unreplaced.map((address) =>
      error('invalid-replace', `It cannot be replaced yet, as ${deferred.get(address)?.reason}.`, {
        address,
        hint: 'Apply without --replace first.',
      }),
    ),
  ];
}

/** Protection is kept in state, so that it outlives the node's removal from the blueprint. */
function protections({ desired }: Planning, changes: readonly Change[]): Diagnostic[] {
  const declarations = new Map(
    [...desired.resources.values()].map((it) => [
      formatDeclaration(it.address) + it.address.part,
      it,
    ]),
  );
  return changes.flatMap((change) => {
    const { address, prior, children } = change;
    const loss = [change, ...children.filter(isResource)].find(
      ({ action }) => action === 'delete' || action === 'replace',
    );
    if (!loss || !prior || prior.deposed) return [];
    // An instance that is scaled away follows its node.
    const resource =
      desired.resources.get(formatAddress(address)) ??
      declarations.get(formatDeclaration(address) + address.part);
    if (!(resource?.lifecycle.protect ?? prior.protect)) return [];
    const lost = loss === change ? 'it' : formatAddress(loss.address);
    return error('protected', `It is protected, and this plan would ${loss.action} ${lost}.`, {
      ...resource?.locate(),
      address: formatAddress(address),
      hint: resource
        ? 'To allow that, set "lifecycle: {protect: false}" on the node.'
        : 'To allow that, put the node back with "lifecycle: {protect: false}" and apply first.',
    });
  });
}

/** Two objects cannot have one name, so the old one must be deleted, and first. */
function collisions({ desired, ledger }: Planning, changes: readonly Change[]): Diagnostic[] {
  const leaving = new Map(
    changes.flatMap((it) =>
      it.prior && (!it.planned || it.action === 'replace') ? [[it.prior.key, it]] : [],
    ),
  );
  return changes.flatMap(({ address, awaits }) => {
    if (awaits.length === 0) return [];
    const details = {
      ...desired.resources.get(formatAddress(address))?.locate(),
      address: formatAddress(address),
    };
    return awaits.flatMap((key) => {
      const holder = ledger.find(key);
      if (!holder || leaving.get(key)?.createFirst === false) return [];
      if (leaving.has(key)) {
        const hint =
          'Give the new one another name, or take create_before_destroy off it and off what depends on it.';
        return error(
          'name-taken',
          'It cannot be created before the old object is deleted, as the two have one name.',
          { ...details, hint },
        );
      }
      const message = `It is the same object as ${formatAddress(holder.address)}, which this plan keeps.`;
      return error('name-taken', message, details);
    });
  });
}

/** A host must not be deleted under what it contains. */
function strandings(
  { desired, ledger, selection }: Planning,
  changes: readonly Change[],
): Diagnostic[] {
  const replaced = new Set(
    changes
      .filter(({ action }) => action === 'replace')
      .map(({ address }) => formatAddress(address)),
  );
  return [...desired.resources].flatMap(([address, { replaceWith }]) => {
    const stored = selection.covered.has(address) ? undefined : ledger.current(address);
    const host =
      stored &&
      replaceWith.find((other) => replaced.has(other) && Object.hasOwn(stored.dependencies, other));
    if (host === undefined) return [];
    return error(
      'left-out',
      `It must be reinstalled when ${host} is replaced, and this plan leaves it out.`,
      {
        address,
        hint: 'Add it to --target, or take it out of --exclude.',
      },
    );
  });
}
