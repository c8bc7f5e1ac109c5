import { vi } from 'vitest';
import { gcpFamily } from '../../src/catalog/gcp/mapping/family.js';
import { describeFamily } from '../support/cloud-family.js';
import type * as Host from '../support/provider-host.js';

// The shared checks start the real provider too, and it must have the stand-in for its proxy.
vi.mock('../support/provider-host.js', async (original) => {
  const host = await original<typeof Host>();
  const { StandIn } = await import('./stand-in.js');
  const useProvider: typeof host.useProvider = async (name) =>
    host.useProvider(name, { environment: (await StandIn.start()).environment });
  return { ...host, useProvider };
});

describeFamily(gcpFamily, {
  name: 'gcp',
  provider: 'google',
  prefix: 'cloudify.nodes.gcp.',
  refusedThoughUsed: [],
});
