import { failure } from '../../model/diagnostic.js';
import type { FindSecret, IfExists, StoredSecret } from '../../model/utility.js';
import { mapOf, member, type ValueMap } from '../../model/value.js';

/** The texts of a key, a password or an entry, by the members of its value. */
export type Material = { readonly [field: string]: string };

/** What a resource asks of the store. */
export interface Wish {
  /** The name of the secret for each field that is stored. */
  readonly names: ReadonlyMap<string, string>;
  readonly ifExists: IfExists;
  /** By name. A secret is the resource's own exactly while it has this id. */
  readonly ids: ValueMap;
}

/** What a value says of each secret. Only one that is `owned` is ever removed. */
export type Standing = 'owned' | 'borrowed' | 'overwritten' | 'missing' | 'changed';

export interface Settlement {
  /** Undefined while it is still to be made. */
  readonly material: Material | undefined;
  /** By name, once the material is written. */
  readonly standings: { readonly [name: string]: Standing };
}

export function mayBorrow(ifExists: IfExists): boolean {
  return ifExists === 'use' || ifExists === 'require';
}

export function isOwn({ ids }: Wish, name: string, held: StoredSecret | undefined): boolean {
  return held !== undefined && held.id === member(ids, name);
}

/** Decides between a resource's `own` material and the store's. Throws where neither may give way. */
export function settle(wish: Wish, own: Material | undefined, find: FindSecret): Settlement {
  const material = borrowed(wish, find) ?? own;
  const standings = [...wish.names].map(([field, name]): [string, Standing] => {
    const held = find(name);
    if (!held) return [name, 'owned'];
    const isFree = isOwn(wish, name, held) || wish.ifExists === 'overwrite';
    if (isFree || held.text === material?.[field]) return [name, standingOf(wish, name, held)];
    throw taken(wish, name);
  });
  return { material, standings: mapOf(standings) };
}

/** How the store has a resource's secrets now, with any that an interrupted renaming has left. */
export function survey(wish: Wish, material: Material, find: FindSecret): Settlement['standings'] {
  const left = Object.keys(wish.ids).filter((name) => isOwn(wish, name, find(name)));
  const current = [...wish.names].map(([field, name]): [string, Standing] => {
    const held = find(name);
    if (!held) return [name, 'missing'];
    return [name, held.text === material[field] ? standingOf(wish, name, held) : 'changed'];
  });
  return mapOf([...left.map((name) => [name, 'owned'] as const), ...current]);
}

function standingOf(wish: Wish, name: string, held: StoredSecret): Standing {
  if (isOwn(wish, name, held)) return 'owned';
  return wish.ifExists === 'overwrite' ? 'overwritten' : 'borrowed';
}

function borrowed({ names, ifExists }: Wish, find: FindSecret): Material | undefined {
  if (!mayBorrow(ifExists) || names.size === 0) return undefined;
  const absent = [...names.values()].find((name) => !find(name));
  if (absent === undefined) {
    return mapOf([...names].map(([field, name]) => [field, find(name)?.text ?? '']));
  }
  if (ifExists === 'use') return undefined;
  throw failure('missing-secret', `The secret "${absent}" is not set, and the node is external.`, {
    hint: `Run "topoplan secrets set ${absent}".`,
  });
}

function taken({ names, ifExists }: Wish, name: string): Error {
  const path = ['secrets'];
  if (ifExists === 'use') {
    const others = [...names.values()].filter((other) => other !== name).join(', ');
    return failure('secret-exists', `The secret "${name}" exists, but "${others}" does not.`, {
      path,
      hint: 'Set the one, or remove the other.',
    });
  }
  return failure(
    'secret-exists',
    `The store has a secret "${name}" that this node did not write.`,
    {
      path,
      hint: 'Choose another name, take it over with "topoplan import", or let the node use or update it.',
    },
  );
}
