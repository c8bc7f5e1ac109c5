import { azureFamily } from '../../src/catalog/azure/mapping/family.js';
import { describeFamily } from '../support/cloud-family.js';

describeFamily(azureFamily, {
  name: 'azure',
  provider: 'azurerm',
  prefix: 'cloudify.nodes.azure.',
  refusedThoughUsed: ['cloudify.azure.nodes.PublishingUser'],
});
