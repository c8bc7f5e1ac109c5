import { expect, it } from 'vitest';
import { describeWith } from '../support/programs.js';
import { external, node, olderNode, outputs, password, projectOf, withInputs } from './cloud.js';
import { noAgent } from './samples.js';

const outside = external('name: public');

/** A node that looks a network up, with settings of its own beside the stand-in's address. */
function withClient(name: string, settings: string): string {
  return node(name, 'Network', outside).replace('*client', `{ auth_url: *url, ${settings} }`);
}

describeWith(['openstack'], 'the credentials of an OpenStack node', () => {
  it('reach Keystone in each of their forms, and show nowhere', async () => {
    const project = await projectOf([
      node('plain', 'Network', outside),
      olderNode('older', 'Network', 'use_external_resource: true, resource_id: public') +
        withInputs('create', 'openstack_config: { username: bob, password: from-an-operation }'),
      withClient(
        'token',
        'project_name: shop, project_domain_name: Default, kwargs: { token: typed-out-token, insecure: "False" }',
      ),
      withClient(
        'application',
        'kwargs: { application_credential_id: app, application_credential_secret: { get_secret: app } }',
      ),
    ]);
    project.edit('blueprint.yaml', 'auth_url: http', 'auth_url: &url http');
    await project.feed('from-the-store', 'secrets', 'set', 'app');

    const seen = [
      JSON.stringify(await project.plan()),
      await project.apply(),
      project.storedText(),
    ];

    const domain = { name: 'Default' };
    const logins = project.logins.map((it) => JSON.parse(it) as unknown);
    const withIdentity = (identity: object) => ({
      auth: expect.objectContaining({ identity: expect.objectContaining(identity) }),
    });
    expect(logins).toEqual(
      expect.arrayContaining([
        {
          auth: {
            identity: {
              methods: ['password'],
              password: { user: { name: 'alice', password, domain } },
            },
            scope: { project: { name: 'shop', domain } },
          },
        },
        withIdentity({
          password: { user: { name: 'bob', password: 'from-an-operation', domain } },
        }),
        withIdentity({ token: { id: 'typed-out-token' } }),
        withIdentity({ application_credential: { id: 'app', secret: 'from-the-store' } }),
      ]),
    );
    for (const text of [password, 'from-an-operation', 'typed-out-token', 'from-the-store']) {
      expect(seen.join()).not.toContain(text);
    }
  });

  it('are concealed with the passwords and keys of what is made', async () => {
    const project = await projectOf([
      node('user', 'User', 'resource_config: { name: bob, password: of-the-user }'),
      node('key', 'KeyPair'),
      node(
        'own',
        'KeyPair',
        'private_key: of-the-pair, resource_config: { public_key: ssh-rsa AAAA }',
      ),
      node(
        'vm',
        'Server',
        `${noAgent}, image: debian, flavor: "2", resource_config: { kwargs: { adminPass: of-the-server } }`,
      ),
      outputs({ made: 'key private_key', own: 'own private_key' }),
    ]);
    const plan = await project.plan();
    expect(plan.planned_values.outputs).toMatchObject({
      made: { sensitive: true },
      own: { sensitive: true },
    });
    const seen = JSON.stringify(plan) + (await project.must('plan'));
    for (const text of [password, 'of-the-user', 'of-the-pair', 'of-the-server']) {
      expect(seen).not.toContain(text);
    }
  });
});
