import { expect, it } from 'vitest';
import { azureSupport } from '../../src/catalog/azure/mapping/family.js';
import { mappedResources, nodes } from '../support/cloud-nodes.js';
import { workedOut } from '../support/mapped-nodes.js';
import { node } from './azure.js';

it('takes any spelling of true for a plan that is reserved', async () => {
  const plan = node(
    'plan',
    'Plan',
    'name: p, resource_group: shop, plan_details: { reserved: True }',
  );
  const [found] = await mappedResources('azure', azureSupport, nodes(plan));
  expect(workedOut(found?.inputs ?? null)).toMatchObject({ os_type: 'Linux' });
});
