import { expect, test } from 'vitest';
import { formatJson } from '../../../src/model/json.js';
import { conceal } from '../../../src/model/secret.js';
import type { Cluster } from '../../support/clusters.js';
import { refusal } from '../../support/refusal.js';
import { Deployment, object, workload } from '../objects-harness.js';

const encoded = (text: string): string => Buffer.from(text).toString('base64');

export function testSecrets(cluster: () => Cluster): void {
  test("a Secret's values are in neither plan nor state, whoever wrote them", async () => {
    const it = new Deployment(cluster());
    const secret = (stringData: Record<string, string>) => ({
      secret: { manifest: object('Secret', 'login', { stringData }) },
    });
    await it.apply(secret({ password: 'hunter-two', spare: 'spare-key' }));
    const theirs = object('Secret', 'login', { stringData: { token: 'their-token' } });
    await cluster().kubectl('apply', '--validate=false', '-f', '-', {
      input: JSON.stringify(theirs),
    });

    const next = secret({ password: 'hunter-three' });
    const shown = JSON.stringify(await it.plan(next));
    await it.apply(next);
    for (const text of ['hunter-two', 'hunter-three', 'spare-key', 'their-token']) {
      for (const form of [text, encoded(text)])
        expect(shown + it.stored.snapshot).not.toContain(form);
    }
    const { body } = await cluster().request('GET', '/api/v1/namespaces/default/secrets/login');
    expect(body).toHaveProperty('data', {
      password: encoded('hunter-three'),
      token: encoded('their-token'),
    });
    expect(await it.actions(next)).toEqual({});
  });

  test('a secret part stays secret wherever the server has moved or respelled it', async () => {
    const it = new Deployment(cluster());
    const container = {
      env: [{ name: 'KEY', value: conceal('open-sesame') }],
      resources: { limits: { cpu: conceal(0.777) } },
    };
    const all = {
      web: { manifest: workload('private', {}, container) },
      whole: {
        manifest: {},
        options: {
          manifest: conceal({
            apiVersion: 'v1',
            kind: 'ConfigMap',
            metadata: { name: 'whole' },
            data: { a: 'wholly-hidden' },
          }),
        },
      },
    };
    await it.apply(all);
    expect(formatJson(it.valueOf('web', 'object') ?? null)).toContain('"image":"web:1"');
    const side = { spec: { template: { spec: { containers: [{ name: 'side', image: 's' }] } } } };
    await cluster().kubectl('patch', 'deploy/private', '-p', JSON.stringify(side));
    await it.apply(all);
    expect(it.stored.snapshot).not.toMatch(/open-sesame|777m|wholly-hidden/);
    expect(await it.actions(all)).toEqual({});
  });

  test('a refusal does not quote a secret, however short', async () => {
    const bad = { manifest: workload('quoted', {}, { imagePullPolicy: conceal('x9') }) };
    const [problem] = await refusal(new Deployment(cluster()).plan({ bad }));
    expect(problem?.message).toContain('imagePullPolicy: Unsupported value: supported values');
  });
}
