import type { ResourceObject } from '../../model/driver.js';
import { sameValue } from '../../model/equality.js';
import { valueAt, type Path } from '../../model/path.js';
import {
  driftMember,
  linkOf,
  operationOf,
  unfinishedMember,
  type Phase,
} from '../../model/script-program.js';
import { isMap, member, type Value, type ValueMap } from '../../model/value.js';
import { membersAt } from './fields.js';
import { canUpdate, installsBefore, isNeedless } from './lifecycle.js';
import { isOfLinks, lostLinks, withoutLinks } from './links.js';
import { unfinishedOf, type Unfinished } from './object.js';
import { movedOperations } from './ssh/place.js';

/** The operations of one phase, by key. With none `due`, only the record changes. */
export interface Run {
  readonly kind: 'run';
  readonly phase: Phase;
  readonly done: readonly string[];
  readonly due: readonly string[];
}

export type Work = Run | { readonly kind: 'replace'; readonly paths: readonly Path[] };

/**
 * What it takes to bring an object in line with its inputs, once `unlinksOf` have run. Plan and
 * apply both ask this.
 */
export function workFor(prior: ResourceObject | null, inputs: ValueMap): Work {
  if (!prior) return remainderOf('install', keysOf(inputs, 'install'), []);
  const unfinished = unfinishedOf(prior);
  const identity = ['node_type', 'contained_in'].flatMap((name) =>
    changedPaths(prior.inputs, inputs, name),
  );
  if (unfinished?.phase === 'uninstall') return replace([[unfinishedMember], ...identity]);
  if (identity.length > 0) return replace(identity);
  const moved = unfinished?.phase === 'install' ? [] : movedOperations(prior.inputs, inputs);
  if (moved.length > 0) return replace(moved);
  return unfinished?.phase === 'install'
    ? restOfInstall(prior.inputs, inputs, unfinished)
    : updateOf(prior, inputs, unfinished);
}

function restOfInstall(prior: ValueMap, inputs: ValueMap, { done }: Unfinished): Work {
  const isPast = (key: string): boolean =>
    done.some((finished) => key === finished || installsBefore(key, finished));
  const lost = lostLinks(prior, inputs);
  const paths = [
    ...changedPaths(prior, inputs, 'properties'),
    ...changedPaths(prior, inputs, 'install').filter(
      ([, key]) => typeof key !== 'string' || isPast(key),
    ),
    ...done.filter((key) => isOfLinks(key, lost)).map((key) => ['install', key]),
  ];
  return paths.length > 0
    ? replace(paths)
    : remainderOf('install', keysOf(inputs, 'install'), done);
}

function updateOf(prior: ResourceObject, inputs: ValueMap, unfinished?: Unfinished): Work {
  const kept = withoutLinks(prior.inputs, lostLinks(prior.inputs, inputs));
  const fresh = freshLinks(prior, inputs);
  const drifted = keysOf(prior.value, driftMember);
  const edits = [
    ...changedPaths(kept, inputs, 'properties'),
    ...changedPaths(kept, inputs, 'install').filter(([, key]) => !isOfLinks(String(key), fresh)),
    ...(drifted.includes('check_drift') ? [[driftMember]] : []),
  ];
  const updates = keysOf(inputs, 'update');
  const own = updates.filter((key) => linkOf(key) === undefined);
  const { done = [], due = [] } = unfinished ?? {};
  const wasUpdating = due.some((key) => linkOf(key) === undefined);
  if ((edits.length > 0 || wasUpdating) && !canUpdate(own)) {
    return replace(edits.length > 0 ? edits : [[unfinishedMember]]);
  }

  const isStale = changedPaths(kept, inputs, 'update').some(([, key]) => done.includes(`${key}`));
  const startsOver = edits.length > 0 || isStale;
  const left = new Set(due);
  const keys = [
    ...(startsOver || wasUpdating ? own : []),
    ...updates.filter(
      (key) =>
        linkOf(key) !== undefined &&
        (left.has(key) || drifted.includes(key.replace(/^update/, 'check_drift'))),
    ),
    ...keysOf(inputs, 'install').filter(
      (key) => operationOf(key) === 'establish' && (left.has(key) || isOfLinks(key, fresh)),
    ),
  ];
  const stillDone = done.filter(
    (key) => !isOfLinks(key, fresh) && !(startsOver && linkOf(key) === undefined),
  );
  return remainderOf('update', keys, stillDone);
}

/** The targets to which an installed object is still to be linked. */
export function freshLinks(prior: ResourceObject, inputs: ValueMap): Set<string> {
  const [had, lost] = [membersAt(prior.inputs, 'links'), lostLinks(prior.inputs, inputs)];
  return new Set(keysOf(inputs, 'links').filter((it) => !Object.hasOwn(had, it) || lost.has(it)));
}

/** The stored operations that undo the links which an installed object is to lose. */
export function unlinksOf(prior: ResourceObject, inputs: ValueMap): string[] {
  if (unfinishedOf(prior)?.phase === 'install') return [];
  const lost = lostLinks(prior.inputs, inputs);
  return keysOf(prior.inputs, 'uninstall').filter((key) => isOfLinks(key, lost));
}

/** What is left to do of uninstalling an object. */
export function removalOf(prior: ResourceObject): Run {
  const keys = keysOf(prior.inputs, 'uninstall');
  const unfinished = unfinishedOf(prior);
  if (unfinished?.phase === 'uninstall') return remainderOf('uninstall', keys, unfinished.done);
  const needless =
    unfinished?.phase === 'install'
      ? keys.filter((key) => isNeedless(key, unfinished.done, unfinished.operation))
      : [];
  return remainderOf('uninstall', keys, needless);
}

export function keysOf(inputs: ValueMap, name: string): string[] {
  return Object.keys(membersAt(inputs, name));
}

function remainderOf(phase: Phase, keys: readonly string[], done: readonly string[]): Run {
  const finished = new Set(done);
  return { kind: 'run', phase, done, due: keys.filter((key) => !finished.has(key)) };
}

function replace(paths: readonly Path[]): Work {
  return { kind: 'replace', paths };
}

/** Goes one level in and no further, so that no path spells out the keys of a secret. */
function changedPaths(prior: ValueMap, inputs: ValueMap, name: string): Path[] {
  const [before, after] = [valueAt(prior, [name]), valueAt(inputs, [name])];
  if (!isMap(before) || !isMap(after)) return differ(before, after) ? [[name]] : [];
  return [...new Set([...Object.keys(before), ...Object.keys(after)])]
    .filter((key) => differ(member(before, key), member(after, key)))
    .map((key) => [name, key]);
}

function differ(a: Value | undefined, b: Value | undefined): boolean {
  return a === undefined || b === undefined ? a !== b : !sameValue(a, b);
}
