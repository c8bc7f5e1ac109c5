import { generateKeyPairSync } from 'node:crypto';
import { expect, it } from 'vitest';
import { nodes, plannedValues, type Values } from '../support/cloud-nodes.js';
import { describeOnGoogle, node, onGoogle } from './google.js';
import type { StandIn } from './stand-in.js';

const pem = generateKeyPairSync('rsa', { modulusLength: 2048 })
  .privateKey.export({ type: 'pkcs8', format: 'pem' })
  .toString();
const keyLine = pem.split('\n')[3] ?? '';

function keyOf({ host }: StandIn, name: string, more: Values = {}): Values {
  return {
    type: 'service_account',
    project_id: `${name}-project`,
    client_email: `${name}@shop.test`,
    private_key: pem,
    token_uri: `http://${host}/token`,
    ...more,
  };
}

function userOf({ host }: StandIn, token: string): Values {
  return {
    client_id: 'id',
    client_secret: 'typed-secret',
    refresh_token: token,
    token_uri: `http://${host}/token`,
  };
}

function network(name: string, auth: unknown, property = 'client_config'): string {
  const config = JSON.stringify({ auth, project: 'beside', zone: 'us-east1-b' });
  return `  ${name}: { type: cloudify.gcp.nodes.Network, properties: { name: ${name}, ${property}: ${config} } }\n`;
}

/** The account that a request for a token is signed for, or else its refresh token. */
function loginOf(form: URLSearchParams): unknown {
  const claims = form.get('assertion')?.split('.')[1];
  if (claims === undefined) return form.get('refresh_token');
  return (JSON.parse(Buffer.from(claims, 'base64url').toString()) as Values)['iss'];
}

describeOnGoogle('auth', () => {
  it('reaches the provider in each of its forms, and shows nowhere', async () => {
    const { project, standIn } = await onGoogle((server) => {
      const escaped = { private_key: pem.replaceAll('\n', '\\n') };
      return [
        `inputs: { key: { default: ${JSON.stringify(JSON.stringify(keyOf(server, 'input')))} } }\n`,
        'node_templates:\n',
        network('map', keyOf(server, 'map', escaped), 'gcp_config'),
        network('text', JSON.stringify(keyOf(server, 'text'))),
        network('wrapped', { value: JSON.stringify(keyOf(server, 'wrapped')) }),
        network('input', { get_input: 'key' }),
        network('secret', { get_secret: 'key' }),
        network('file', 'key.json'),
        network('user', userOf(server, 'typed-token')),
        network('stored', { get_secret: 'user' }),
      ].join('');
    }, {});
    project.write('key.json', JSON.stringify(keyOf(standIn, 'file')));
    project.write(
      'secrets.json',
      JSON.stringify([
        { key: 'key', value: JSON.stringify(keyOf(standIn, 'secret')) },
        {
          key: 'user',
          value: JSON.stringify({ type: 'authorized_user', ...userOf(standIn, 'stored-token') }),
        },
      ]),
    );
    await project.must('secrets', 'import', 'secrets.json');

    const plan = await project.plan();
    const { code, stdout, stderr } = await project.run('apply', '--yes');

    expect({ code, stderr }).toMatchObject({ code: 0 });
    expect(plannedValues(plan)['google_compute_network.map']).toMatchObject({
      project: 'map-project',
    });
    expect(
      [...standIn.objects.keys()]
        .map((it) => it.replace(/^projects.|global.networks./g, ''))
        .toSorted(),
    ).toEqual([
      'beside/file',
      'beside/stored',
      'beside/user',
      'input-project/input',
      'map-project/map',
      'secret-project/secret',
      'text-project/text',
      'wrapped-project/wrapped',
    ]);
    const accounts = ['file', 'input', 'map', 'secret', 'text', 'wrapped'].map(
      (it) => `${it}@shop.test`,
    );
    expect(new Set(standIn.logins.map(loginOf))).toEqual(
      new Set([...accounts, 'typed-token', 'stored-token']),
    );
    expect(standIn.refusals).toBeGreaterThan(0);
    const seen = [JSON.stringify(plan), stdout, stderr, project.storedText()].join();
    for (const text of [keyLine, 'typed-secret', 'typed-token', 'stored-token'])
      expect(seen).not.toContain(text);

    // State alone must know how to log in.
    project.write(
      'blueprint.yaml',
      project.read('blueprint.yaml').replace(/^ {2}(map|text|secret|stored|wrapped):.*\n/gm, ''),
    );
    await project.apply();
    expect(standIn.objects.size).toBe(3);
  });

  it('is not quoted by the error that says it is broken', async () => {
    const { project } = await onGoogle(
      nodes(node('a', 'Network').replace('project:', 'auth: "{typed-key", project:')),
    );
    const { stderr } = await project.run('plan');
    expect(stderr).toContain('auth is neither JSON nor a path.');
    expect(stderr).not.toContain('typed-key');
  });
});
