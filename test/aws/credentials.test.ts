import { expect, it } from 'vitest';
import { describeOnAws } from './account.js';

const script = 'interfaces: { cloudify.interfaces.lifecycle: { poststart: note.sh } }';

const nodes = `
inputs:
  key: { default: private-key-by-input }
  password: { default: private-password-by-input }
node_templates:
  vpc:
    type: cloudify.nodes.aws.ec2.Vpc
    properties:
      client_config: &client { aws_access_key_id: id, aws_secret_access_key: private-typed-key }
      resource_config: { CidrBlock: 10.0.0.0/16 }
    ${script}
  existing:
    type: cloudify.nodes.aws.ec2.Route
    properties:
      client_config: { aws_access_key_id: id, aws_secret_access_key: { get_input: key } }
      use_external_resource: true
      resource_id: no-look-up
    ${script}
  db:
    type: cloudify.nodes.aws.rds.Instance
    properties:
      resource_id: db
      resource_config:
        kwargs: { Engine: mysql, DBInstanceClass: db.t3.micro, AllocatedStorage: 5, MasterUsername: root, MasterUserPassword: private-typed-password }
    ${script}
  login:
    type: cloudify.nodes.aws.cognitoidp.IdentityProvider
    properties:
      resource_config:
        { UserPoolId: us-east-1_pool, ProviderName: Google, ProviderType: Google, ProviderDetails: { client_id: a, client_secret: { get_input: password } } }
  app:
    type: cloudify.nodes.Root
    interfaces:
      cloudify.interfaces.lifecycle: { create: { implementation: note.sh, inputs: { client: *client } } }
outputs:
  copy: { value: { get_property: [db, resource_config, kwargs, MasterUserPassword] } }`;

describeOnAws("a mapped node's credentials", (account) => {
  it('are in no plan and not in the store, though scripts are given the properties', async () => {
    const ours = account.withNodes(nodes, { 'note.sh': '#!/bin/sh\ntrue\n' });
    const shown = [await ours.must('plan', '--out', 'saved'), await ours.must('plan', '--json')];
    await ours.apply('--target', 'vpc', '--target', 'existing', '--target', 'app');
    expect(await ours.addresses()).toContain('topoplan_operation.existing');
    const all = [...shown, ours.read('saved'), ours.storedText()].join('\n');
    expect(all.match(/.{0,60}private-[\w-]+/g)).toBeNull();
  });
});
