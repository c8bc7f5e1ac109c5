import { describe, expect, it } from 'vitest';
import { formatPath, type Path } from '../../model/path.js';
import { conceal } from '../../model/secret.js';
import { unknown, type ValueMap } from '../../model/value.js';
import { objectOf, type Unfinished } from './object.js';
import { planScripts } from './plan.js';
import { workFor } from './work.js';

const old = { script: 'a.sh', sha256: 'old', inputs: {} };
const edited = { ...old, sha256: 'new' };
const install = { create: old, configure: old, start: old };
const update = { preupdate: old, update: old };
const plain = {
  node_type: 'app',
  contained_in: 'vm_1',
  properties: { port: 80 },
  install,
  update: {},
  uninstall: { delete: old },
};
const updatable = { ...plain, update };

function outcome(before: ValueMap, edit: ValueMap, unfinished?: Unfinished): string {
  const work = workFor(objectOf(before, { id: 'a', properties: {}, memo: {} }, unfinished), {
    ...before,
    ...edit,
  });
  return `${work.kind} ${(work.kind === 'run' ? work.due : work.paths.map(formatPath)).join(' ')}`.trim();
}

describe('an edit of an installed node', () => {
  it.each<[ValueMap, string, string]>([
    [{}, 'run', 'run'],
    [{ uninstall: { delete: edited } }, 'run', 'run'],
    [{ update: { update: { ...old, inputs: { a: unknown } } } }, 'run', 'run'],
    [{ properties: { port: conceal(80) } }, 'run', 'run'],
    [{ properties: { port: 81 } }, 'replace properties.port', 'run preupdate update'],
    [{ properties: { port: unknown } }, 'replace properties.port', 'run preupdate update'],
    [{ properties: conceal({ hidden: 1 }) }, 'replace properties', 'run preupdate update'],
    [{ install: { ...install, start: edited } }, 'replace install.start', 'run preupdate update'],
    [{ node_type: 'other' }, 'replace node_type', 'replace node_type'],
    [{ contained_in: null }, 'replace contained_in', 'replace contained_in'],
  ])('%j plans "%s", or with update operations "%s"', (edit, without, withUpdate) => {
    expect([outcome(plain, edit), outcome(updatable, edit)]).toEqual([without, withUpdate]);
  });
});

describe('unfinished work', () => {
  it.each<[ValueMap, string]>([
    [{}, 'run configure start'],
    [{ install: { ...install, configure: edited, start: edited } }, 'run configure start'],
    [{ install: { create: old, poststart: old } }, 'run poststart'],
    [{ install: { create: old } }, 'run'],
    [{ install: { ...install, create: edited } }, 'replace install.create'],
    [{ install: { configure: old, start: old } }, 'replace install.create'],
    [{ install: { precreate: old, ...install } }, 'replace install.precreate'],
    [{ properties: { port: 81 } }, 'replace properties.port'],
  ])('of an install, with %j, plans "%s"', (edit, expected) => {
    const unfinished = {
      phase: 'install',
      operation: 'configure',
      done: ['create'],
      due: ['configure', 'start'],
    } as const;
    expect(outcome(updatable, edit, unfinished)).toBe(expected);
  });

  it.each<[ValueMap, string]>([
    [{}, 'run update'],
    [{ update: { ...update, update: edited } }, 'run update'],
    [{ update: { ...update, preupdate: edited } }, 'run preupdate update'],
    [{ properties: { port: 81 } }, 'run preupdate update'],
    [{ update: {} }, 'replace unfinished'],
  ])('of an update, with %j, plans "%s"', (edit, expected) => {
    const unfinished = {
      phase: 'update',
      operation: 'update',
      done: ['preupdate'],
      due: ['update'],
    } as const;
    expect(outcome(updatable, edit, unfinished)).toBe(expected);
  });

  it('of an uninstall plans a replacement', () => {
    const unfinished = {
      phase: 'uninstall',
      operation: 'delete',
      done: [],
      due: ['delete'],
    } as const;
    expect(outcome(updatable, {}, unfinished)).toBe('replace unfinished');
  });
});

describe('planScripts', () => {
  const prior = objectOf(updatable, { id: 'a', properties: { id: 'x' }, memo: {} });
  const plan = (edit: ValueMap, ignoreChanges: Path[] = []) =>
    planScripts({ prior, inputs: { ...updatable, ...edit }, ignoreChanges });

  it('leaves runtime properties unknown only when a script will run', () => {
    expect(plan({ uninstall: {} }).object.value['runtime_properties']).toEqual({ id: 'x' });
    expect(plan({ properties: {} }).object.value['runtime_properties']).toBe(unknown);
  });

  it('plans nothing for an ignored change', () => {
    expect(plan({ properties: { port: 81 } }, [['properties', 'port']])).toEqual({
      object: prior,
      replacePaths: [],
      releasesFirst: false,
    });
  });
});

describe('a link', () => {
  const establish = 'establish:db_1:source';
  const linked = {
    ...plain,
    links: { db_1: 'first' },
    install: { ...install, 'preconfigure:db_1:source': old, [establish]: old },
    uninstall: { 'unlink:db_1:source': old, delete: old },
  };
  const runs = (before: ValueMap, inputs: ValueMap): unknown => {
    const prior = objectOf(before, { id: 'a', properties: {}, memo: {} });
    const { object, replacePaths } = planScripts({ prior, inputs, ignoreChanges: [] });
    const planned = (object.value['runs'] ?? []) as { operation: string }[];
    return replacePaths.length > 0 ? 'replace' : planned.map(({ operation }) => operation);
  };

  it.each<[string, ValueMap, ValueMap, unknown]>([
    ['is new', plain, linked, [establish]],
    ['is gone', linked, plain, ['unlink:db_1:source']],
    ['stays', linked, linked, []],
    [
      'has a target that is made anew',
      linked,
      { ...linked, links: { db_1: unknown } },
      ['unlink:db_1:source', establish],
    ],
    [
      'is edited',
      linked,
      { ...linked, install: { ...linked.install, [establish]: edited } },
      'replace',
    ],
  ])('that %s', (_, before, inputs, expected) => {
    expect(runs(before, inputs)).toEqual(expected);
  });
});

it('reinstalls where a node has only the operations around an update', () => {
  const framed = { ...plain, update: { preupdate: old } };
  expect(outcome(framed, { properties: {} })).toBe('replace properties.port');
});
