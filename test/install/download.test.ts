import { readFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { downloadFile, downloadText, objectionTo } from '../../src/plugin/download.js';
import { sha256Of, startRegistry } from '../support/registry.js';
import { createProject } from './harness.js';

const options = { retryDelays: [0, 0] };

async function serve(answer: (response: ServerResponse, attempt: number) => void) {
  const server = await startRegistry();
  onTestFinished(() => server.close());
  server.routes.set('/file?token=t', (response) => answer(response, server.requests.length));
  return { url: new URL(`http://${server.host}/file?token=t`), requests: server.requests };
}

describe('downloading', () => {
  it('starts afresh after a server error and a broken connection', async () => {
    const { url } = await serve((response, attempt) => {
      if (attempt === 1) response.writeHead(503).end();
      else if (attempt === 2) response.write('a longer start', () => response.destroy());
      else response.end('whole');
    });
    const path = join(createProject().folder, 'file');
    expect(await downloadFile(url, path, options)).toBe(sha256Of('whole'));
    expect(readFileSync(path, 'utf8')).toBe('whole');
  });

  it.each([
    [500, 3, 'the server answered 500'],
    [403, 1, 'the server answered 403'],
    [302, 11, 'it redirects too many times'],
  ])(
    'gives up on %i after %i requests, without showing the query',
    async (status, count, reason) => {
      const { url, requests } = await serve((response) => {
        response.writeHead(status, { location: '/file?token=t' }).end();
      });
      await expect(downloadText(url, options)).rejects.toThrow(`/file: ${reason}.`);
      expect(requests).toHaveLength(count);
    },
  );

  it('gives up on a server that falls silent', async () => {
    const { url } = await serve((response) => response.write('a start'));
    await expect(downloadText(url, { ...options, patience: 100 })).rejects.toThrow('was silent');
  });

  it('checks where a redirect leads before following it', async () => {
    const { url, requests } = await serve((response) => {
      response.writeHead(302, { location: `http://user:word@${url.host}/other` }).end();
    });
    await expect(downloadText(url, options)).rejects.toThrow(
      `http://${url.host}/other: a URL may not`,
    );
    expect(requests).toHaveLength(1);
  });

  it.each([
    ['https://example.test/', 'http://localhost/', true],
    ['http://127.0.0.1:8080/', 'http://[::1]/', true],
    ['http://example.test/', 'http://example.test/', false],
    ['http://127.0.0.1.example.test/', 'http://localhost/', false],
    ['http://localhost/', 'https://example.test/', false],
    ['file:///archive.zip', 'http://localhost/', false],
  ])('judges %s, reached from %s', (url, start, isAllowed) => {
    expect(objectionTo(new URL(url), new URL(start)) === undefined).toBe(isAllowed);
  });
});
