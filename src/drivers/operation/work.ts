import type { ResourceObject } from '../../model/driver.js';
import { sameValue } from '../../model/equality.js';
import { valueAt, type Path } from '../../model/path.js';
import { isMap, member, type Value, type ValueMap } from '../../model/value.js';
import { installsBefore, isNeedless, isRelationshipKey, type Phase } from './lifecycle.js';
import { membersAt, unfinishedMember, unfinishedOf } from './object.js';

/** The operations of one phase, by key. With none `due`, only the record changes. */
export interface Run {
  readonly kind: 'run';
  readonly phase: Phase;
  readonly done: readonly string[];
  readonly due: readonly string[];
}

export type Work = Run | { readonly kind: 'replace'; readonly paths: readonly Path[] };

/** What it takes to bring an object in line with its inputs. Plan and apply both ask this. */
export function workFor(prior: ResourceObject | null, inputs: ValueMap): Work {
  if (!prior) return remainderOf('install', keysOf(inputs, 'install'), []);
  const changes = (name: string): Path[] => changedPaths(prior.inputs, inputs, name);
  const unfinished = unfinishedOf(prior);
  const identity = [...changes('node_type'), ...changes('contained_in')];
  if (unfinished?.phase === 'uninstall') return replace([[unfinishedMember], ...identity]);
  if (identity.length > 0) return replace(identity);

  const done = unfinished?.done ?? [];
  if (unfinished?.phase === 'install') {
    const isPast = (key: string): boolean =>
      done.some((finished) => key === finished || installsBefore(key, finished));
    const past = changes('install').filter(([, key]) => typeof key !== 'string' || isPast(key));
    const paths = [...changes('properties'), ...past];
    if (paths.length > 0) return replace(paths);
    return remainderOf('install', keysOf(inputs, 'install'), done);
  }

  const links = changedLinks(prior.inputs, inputs);
  if (links.length > 0) return replace(links);

  const edits = [...changes('properties'), ...changes('install')];
  if (edits.length === 0 && !unfinished) return remainderOf('update', [], []);
  const keys = keysOf(inputs, 'update');
  if (keys.length === 0) return replace(edits.length > 0 ? edits : [[unfinishedMember]]);
  const isStale = changes('update').some(([, key]) => done.includes(String(key)));
  return remainderOf('update', keys, edits.length > 0 || isStale ? [] : done);
}

/** What is left to do of uninstalling an object, out of the operations that there are. */
export function removalOf(prior: ResourceObject, keys: readonly string[]): Run {
  const unfinished = unfinishedOf(prior);
  if (unfinished?.phase === 'uninstall') return remainderOf('uninstall', keys, unfinished.done);
  const needless =
    unfinished?.phase === 'install'
      ? keys.filter((key) => isNeedless(key, unfinished.done, unfinished.operation))
      : [];
  return remainderOf('uninstall', keys, needless);
}

function keysOf(inputs: ValueMap, phase: Phase): string[] {
  return Object.keys(membersAt(inputs, phase));
}

/** Update operations neither make a new link nor undo an old one. */
function changedLinks(prior: ValueMap, inputs: ValueMap): Path[] {
  const only = (phase: Phase, these: ValueMap, others: ValueMap): Path[] =>
    keysOf(these, phase)
      .filter((key) => isRelationshipKey(key) && !Object.hasOwn(membersAt(others, phase), key))
      .map((key) => [phase, key]);
  return [...only('install', inputs, prior), ...only('uninstall', prior, inputs)];
}

function remainderOf(phase: Phase, keys: readonly string[], done: readonly string[]): Run {
  return { kind: 'run', phase, done, due: keys.filter((key) => !done.includes(key)) };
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
