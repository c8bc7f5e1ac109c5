import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { create } from 'tar';
import { onTestFinished } from 'vitest';

/** A gzipped archive of one folder with these files. */
export function pack(scratch: string, folder: string, files: Record<string, string>): Buffer {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(scratch, folder, path)), { recursive: true });
    writeFileSync(join(scratch, folder, path), text);
  }
  const file = join(scratch, 'packed.tgz');
  create({ file, cwd: scratch, gzip: true, sync: true }, [folder]);
  return readFileSync(file);
}

export const digestOf = (content: Buffer): string =>
  `sha256:${createHash('sha256').update(content).digest('hex')}`;

/**
 * Serves files on loopback until the test ends. A published version of the chart `app` is both in
 * the index of a chart repository and, as the OCI distribution API has it, in `charts/app`.
 */
export async function serveRepository(credentials?: string) {
  const files = new Map<string, Buffer>();
  const requests: string[] = [];
  const versions: string[] = [];
  const authorization = credentials && `Basic ${Buffer.from(credentials).toString('base64')}`;
  const manifestType = 'application/vnd.oci.image.manifest.v1+json';
  const server = createServer((request, response) => {
    const path = (request.url ?? '').replace(/\?.*/, '');
    requests.push(path);
    const body = files.get(path);
    if (authorization && request.headers.authorization !== authorization) {
      response.writeHead(401, { 'www-authenticate': 'Basic realm="charts"' }).end();
    } else if (body) {
      const type = path.includes('/manifests/') ? manifestType : 'application/octet-stream';
      const headers = { 'content-type': type, 'content-length': body.length };
      response.writeHead(200, { ...headers, 'docker-content-digest': digestOf(body) }).end(body);
    } else response.writeHead(404).end();
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => server.close().closeAllConnections());

  const json = (value: unknown): Buffer => Buffer.from(JSON.stringify(value));
  const blob = (mediaType: string, content: Buffer) => {
    files.set(`/v2/charts/app/blobs/${digestOf(content)}`, content);
    return { mediaType, digest: digestOf(content), size: content.length };
  };
  const publish = (version: string, archive: Buffer): void => {
    versions.push(version);
    files.set(`/app-${version}.tgz`, archive);
    const metadata = (it: string) => ({ apiVersion: 'v2', name: 'app', version: it });
    const app = versions.map((it) => ({ ...metadata(it), urls: [`app-${it}.tgz`] }));
    files.set('/index.yaml', json({ apiVersion: 'v1', entries: { app } }));
    const manifest = json({
      schemaVersion: 2,
      config: blob('application/vnd.cncf.helm.config.v1+json', json(metadata(version))),
      layers: [blob('application/vnd.cncf.helm.chart.content.v1.tar+gzip', archive)],
    });
    for (const name of [version, digestOf(manifest)])
      files.set(`/v2/charts/app/manifests/${name}`, manifest);
    files.set('/v2/charts/app/tags/list', json({ name: 'charts/app', tags: versions }));
  };
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { host, url: `http://${host}`, files, requests, publish };
}
