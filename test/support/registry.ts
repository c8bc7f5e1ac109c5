import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { platform } from '../../src/drivers/provider/install/source.js';
import { zipOf } from './zip.js';

export interface Release {
  /** `NAMESPACE/TYPE`. */
  readonly source: string;
  readonly version: string;
  /** The provider's program. */
  readonly executable: string | Buffer;
  readonly protocols?: readonly string[];
  /** The default is this machine's and `plan9_arm`. */
  readonly platforms?: readonly string[];
}

/** A body to send, an object to send as JSON, or a function that answers by itself. */
export type Route =
  string | Buffer | Record<string, unknown> | ((response: ServerResponse) => void);

/** A provider registry on loopback, which is also a network mirror of every host. */
export interface Registry {
  /** `127.0.0.1:PORT`, to write as a source's host. */
  readonly host: string;
  readonly mirror: string;
  /** By path. A test may change them. The mirror's are under `/mirror/`, without the host. */
  readonly routes: Map<string, Route>;
  readonly requests: string[];
  /** Returns the path of the archive for this machine. */
  publish(release: Release): string;
  close(): Promise<void>;
}

export function sha256Of(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex');
}

export async function startRegistry(releases: readonly Release[] = []): Promise<Registry> {
  const routes = new Map<string, Route>([
    ['/.well-known/terraform.json', { 'providers.v1': '../v1/' }],
  ]);
  const requests: string[] = [];
  const server = createServer(({ url = '' }, response) => {
    requests.push(url);
    const route = routes.get(url.replace(/^\/mirror\/[^/]+/, '/mirror'));
    if (route === undefined) response.writeHead(404).end();
    else if (typeof route === 'function') route(response);
    else
      response.end(
        typeof route === 'string' || Buffer.isBuffer(route) ? route : JSON.stringify(route),
      );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;

  const published: Release[] = [];
  const publish = (release: Release): string => {
    published.push(release);
    const siblings = published.filter(({ source }) => source === release.source);
    routes.set(`/v1/${release.source}/versions`, {
      versions: siblings.map(({ version, protocols = ['5.0'] }) => ({ version, protocols })),
    });
    routes.set(`/mirror/${release.source}/index.json`, {
      versions: Object.fromEntries(siblings.map(({ version }) => [version, {}])),
    });
    return addPackages(routes, release);
  };
  for (const release of releases) publish(release);

  const close = async (): Promise<void> => {
    server.closeAllConnections();
    await new Promise((resolve) => server.close(resolve));
  };
  return { host, mirror: `http://${host}/mirror`, routes, requests, publish, close };
}

function addPackages(routes: Map<string, Route>, release: Release): string {
  const { source, version, platforms = [platform, 'plan9_arm'] } = release;
  const program = `terraform-provider-${source.replace(/.*\//, '')}`;
  const stem = `${program}_${version}`;
  const packages = platforms.map((target) => {
    const name = `${program}_v${version}`;
    const content = target === platform ? release.executable : target;
    const archive = zipOf([{ name, content }]);
    const [filename, shasum] = [`${stem}_${target}.zip`, sha256Of(archive)];
    const h1 = createHash('sha256')
      .update(`${sha256Of(content)}  ${name}\n`)
      .digest('base64');
    const [os, arch] = target.split('_');
    const links = { download_url: `/files/${filename}`, shasums_url: `/files/${stem}_SHA256SUMS` };
    routes.set(links.download_url, archive);
    routes.set(`/v1/${source}/${version}/download/${os}/${arch}`, {
      os,
      arch,
      filename,
      shasum,
      ...links,
    });
    const mirrored = { url: `../../../..${links.download_url}`, hashes: [`h1:${h1}`] };
    return { sum: `${shasum}  ${filename}\n`, mirrored: [target, mirrored] as const };
  });
  const manifest = `${sha256Of('')}  ${stem}_manifest.json\n`;
  routes.set(`/files/${stem}_SHA256SUMS`, packages.map(({ sum }) => sum).join('') + manifest);
  routes.set(`/mirror/${source}/${version}.json`, {
    archives: Object.fromEntries(packages.map(({ mirrored }) => mirrored)),
  });
  return `/files/${stem}_${platform}.zip`;
}
