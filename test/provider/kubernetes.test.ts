import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { expect, it, onTestFinished } from 'vitest';
import { reveal } from '../../src/model/secret.js';
import { unknown } from '../../src/model/value.js';
import { describeWith } from '../support/programs.js';
import { Lifecycle, useProvider } from '../support/provider-host.js';
import { refusal } from '../support/refusal.js';

/** As much of an API server as one secret needs. */
async function startSecretServer(): Promise<string> {
  const json = 'application/json';
  const missing = {
    apiVersion: 'v1',
    kind: 'Status',
    status: 'Failure',
    reason: 'NotFound',
    code: 404,
  };
  let stored: { type: string; body: Buffer } | undefined;
  const server = createServer((request, response) => {
    void buffer(request).then((body) => {
      if (request.method === 'POST')
        stored = { type: request.headers['content-type'] ?? json, body };
      response.writeHead(stored ? 200 : 404, { 'content-type': stored?.type ?? json });
      response.end(stored?.body ?? JSON.stringify(missing));
      if (request.method === 'DELETE') stored = undefined;
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

describeWith(['kubernetes'], 'the kubernetes provider, over protocol 6', () => {
  it('takes a secret through its life', async () => {
    const host = await startSecretServer();
    const secret = await Lifecycle.open(await useProvider('kubernetes'), 'kubernetes_secret_v1', {
      host,
    });
    const inputs = { metadata: { name: 'db' }, binary_data: { password: 'aHVudGVyMg==' } };
    const made = await secret.make(inputs);
    expect(made.value['id']).toBe('default/db');
    expect(reveal(made.value).paths).toContainEqual(['binary_data']);

    const { before, after } = await secret.replan(made, inputs);
    expect(after).toEqual(before);
    const renamed = await secret.replan(made, { ...inputs, metadata: { name: 'other' } });
    expect(renamed.replacePaths).toEqual([['metadata', 0, 'name']]);

    expect(await secret.delete(made)).toEqual({ object: null, diagnostics: [] });
    expect(await secret.refresh(made)).toBeNull();
  });

  it('reads a dynamic value, with unknowns in it', async () => {
    const driver = await useProvider('kubernetes');
    const subject = {
      address: 'a',
      mode: 'managed',
      type: 'kubernetes_manifest',
      warn() {},
    } as const;
    const manifest = { apiVersion: 'v1', metadata: { name: unknown }, items: [1, 'a', null] };
    const whole = { manifest: { ...manifest, kind: 'List' } };
    expect(await driver.validate(subject, whole, [])).toEqual(whole);
    expect(await refusal(driver.validate(subject, { manifest }, []))).toMatchObject([
      { code: 'provider-error', message: expect.stringContaining('kind') as unknown },
    ]);
  });
});
