import { expect, it } from 'vitest';
import { nodes } from '../support/cloud-nodes.js';
import { exported, reply } from '../support/cloudify-export.js';
import { describeOnAzure, existingGroup, node, onAzure } from './azure.js';
import { idOf } from './stand-in.js';

const template = JSON.stringify({
  parameters: { size: { type: 'int', defaultValue: 2 }, key: { type: 'securestring' } },
  resources: [],
  outputs: { address: { type: 'string', value: 'unused' } },
});
const deployment = (properties: string, ...links: string[]): string =>
  node(
    'arm',
    'cloudify.azure.Deployment',
    `name: first, resource_group_name: shop, location: westeurope, ${properties}`,
    ...links,
  );
const fromFile = 'template_file: template.json, params: { key: typed-key }';
const output = 'outputs: { address: { value: { get_attribute: [arm, outputs, address, value] } } }';
const id = idOf('Resources/deployments/first');
const outputs = { address: { type: 'String', value: '192.0.2.7' } };

describeOnAzure('a Deployment', () => {
  it('sends its template and parameters, gives its outputs, and leaves a group that is not its own', async () => {
    const { project, standIn } = await onAzure(
      nodes(existingGroup, deployment(fromFile, 'contained_in_resource_group group'), output),
    );
    project.write('template.json', template);
    standIn.put(idOf());
    standIn.put(`${id}/validate`);
    const exportedTemplate = JSON.parse(
      template
        .replace('"int"', '"Int"')
        .replace('"securestring"', '"SecureString"')
        .replace('"string"', '"String"'),
    ) as unknown;
    standIn.put(`${id}/exportTemplate`, {}, { template: exportedTemplate });

    const { stdout, stderr } = await project.run('apply', '--yes');
    expect(stderr).toContain('Azure does not give back key as sent');
    expect(standIn.get(id)).toMatchObject({
      properties: {
        mode: 'Incremental',
        template: { outputs: { address: { type: 'String' } } },
        parameters: { size: { value: 2 }, key: { value: 'typed-key' } },
      },
    });
    expect(stdout + stderr + project.storedText()).not.toContain('typed-key');

    // Azure gives back the type of each parameter, and no value of a secure one.
    const parameters = { size: { type: 'Int', value: 2 }, key: { type: 'SecureString' } };
    standIn.add(id, { outputs, parameters });
    project.edit(
      'blueprint.yaml',
      '  arm:\n',
      '  arm:\n    lifecycle: { ignore_changes: [parameters_content] }\n',
    );
    expect(await project.apply()).toContain('192.0.2.7');

    await project.must('destroy', '--yes');
    const writes = standIn.calls.filter((it) => /^(PUT|DELETE)/.test(it));
    expect(writes.map((it) => it.replace(/\/.*\/Microsoft.Resources./, ''))).toEqual([
      'PUT deployments/first',
      'DELETE deployments/first',
    ]);
  });

  it('is not adopted with a group that was there before it', async () => {
    const { project } = await onAzure(nodes(deployment(fromFile)));
    project.write('template.json', template);
    const kept = { resource_id: id, __CREATED_RESOURCE_GROUP: false };
    project.write('export.json', reply([exported('arm_c1', kept)]));

    expect(await project.run('adopt', 'export.json')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('This resource group was there before the Deployment.'),
    });
  });
});
