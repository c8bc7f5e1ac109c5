import { expect } from 'vitest';
import type { Verdict } from '../../src/engine/recovery.js';
import { formatAddress } from '../../src/model/address.js';
import type { Bench } from './bench.js';

/** Everything in the world is in state or pending. Pending creations are settled as a person would. */
export async function settle(bench: Bench): Promise<void> {
  const { resources, pending } = bench.state;
  const known = new Set(resources.map(({ object }) => object.value['id']));
  const strays = [...bench.world.things].filter(([id]) => !known.has(id));
  const creations = pending
    .filter(({ operation }) => operation === 'create')
    .map(({ resource }) => formatAddress(resource.address));
  expect(creations).toEqual(expect.arrayContaining(strays.map(([, { address }]) => address)));
  await bench.recover(
    creations.map((address): Verdict => {
      const [id] = strays.find(([, thing]) => thing.address === address) ?? [];
      return id === undefined ? { kind: 'not-created', address } : { kind: 'adopt', address, id };
    }),
  );
}
