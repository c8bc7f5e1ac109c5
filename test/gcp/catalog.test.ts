import { gcpFamily } from '../../src/catalog/gcp/mapping/family.js';
import { describeFamily } from '../support/cloud-family.js';
import { StandIn } from './stand-in.js';

describeFamily(gcpFamily, {
  name: 'gcp',
  provider: 'google',
  prefix: 'cloudify.nodes.gcp.',
  refusedThoughUsed: [],
  confine: async () => (await StandIn.start()).environment,
});
