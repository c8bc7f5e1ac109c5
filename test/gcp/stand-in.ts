import type { IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { refusingProxy, serve } from '../support/loopback.js';

export type Body = Record<string, unknown>;

/** The provider wants a version at the end of each endpoint. */
export const apiRoot = 'compute/v1/';

export const selfLinkOf = (path: string): string => `https://www.googleapis.com/compute/v1/${path}`;

/**
 * All that the provider can reach. It is a proxy that lets nothing through, a token service, and a
 * store that gives back what it is sent. It knows none of Google Cloud's rules or defaults.
 */
export class StandIn {
  /** By paths such as `projects/shop/global/networks/main`. */
  readonly objects = new Map<string, Body>();
  /** The forms that have been sent to ask for a token. */
  readonly logins: URLSearchParams[] = [];
  /** The paths that have been read. */
  readonly reads = new Set<string>();
  /** How often its proxy has been asked for a way out. */
  refusals = 0;
  host = '';
  environment: Record<string, string> = {};

  static async start(): Promise<StandIn> {
    const standIn = new StandIn();
    const port = await serve((request, response) => {
      void standIn.#answer(request).then((body) => {
        response.writeHead(body ? 200 : 404, { 'content-type': 'application/json' });
        response.end(JSON.stringify(body ?? { error: { code: 404, message: 'Not found' } }));
      });
    });
    standIn.host = `127.0.0.1:${port}`;
    // The provider calls one outside address whatever its endpoints are.
    standIn.environment = {
      HTTPS_PROXY: await refusingProxy(() => (standIn.refusals += 1)),
      GCE_METADATA_HOST: standIn.host,
    };
    return standIn;
  }

  put(path: string, body: Body = {}): void {
    const zone = /.*\/zones\/[^/]+/.exec(path)?.[0];
    const region = /.*\/regions\/[^/]+/.exec(path)?.[0];
    this.objects.set(path, {
      name: path.replace(/.*\//, ''),
      id: '1',
      status: path.includes('/instances/') ? 'RUNNING' : 'READY',
      selfLink: selfLinkOf(path),
      ...body,
      ...(zone && { zone: selfLinkOf(zone) }),
      ...(region && { region: selfLinkOf(region) }),
    });
  }

  async #answer(request: IncomingMessage): Promise<Body | undefined> {
    const sent = await text(request);
    const path = new URL(request.url ?? '', 'http://localhost').pathname
      .slice(1)
      .replace(apiRoot, '');
    if (path === 'token') {
      this.logins.push(new URLSearchParams(sent));
      return { access_token: 'granted', token_type: 'Bearer', expires_in: 3600 };
    }
    if (request.method === 'GET') {
      this.reads.add(path);
      return this.objects.get(path);
    }
    if (request.method === 'DELETE') this.objects.delete(path);
    else {
      const body = JSON.parse(sent) as Body;
      this.put(`${path}/${String(body['name'])}`, body);
    }
    return { name: 'operation', status: 'DONE' };
  }
}
