import { readFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { createServer } from 'node:https';
import { text } from 'node:stream/consumers';
import { createAuthority } from '../support/clusters/certificates.mjs';
import { listen, refusingProxy } from '../support/loopback.js';

export type Body = Record<string, unknown>;

export const subscription = '00000000-0000-0000-0000-00000000000a';
export const tenant = '00000000-0000-0000-0000-00000000000b';

/** The id of the group `shop`, or of something in it, such as `Network/virtualNetworks/main`. */
export function idOf(path?: string): string {
  const group = `/subscriptions/${subscription}/resourceGroups/shop`;
  return path === undefined ? group : `${group}/providers/Microsoft.${path}`;
}

/** The provider sends an empty map for a block that it has not been given, and expects none back. */
function withoutEmptyMaps(_: string, value: unknown): unknown {
  return JSON.stringify(value) === '{}' ? undefined : value;
}

function unsignedToken(): string {
  const parts = [{ alg: 'none' }, { tid: tenant, oid: tenant, appid: tenant }];
  return `${parts.map((it) => Buffer.from(JSON.stringify(it)).toString('base64url')).join('.')}.`;
}

/**
 * All that the provider can reach: the list of endpoints, a token service, a proxy that lets nothing
 * through, and a store that gives back what it is sent. It knows none of Azure's rules or defaults.
 */
export class StandIn {
  /** The forms that have been sent to ask for a token. */
  readonly logins: URLSearchParams[] = [];
  /** Each request's method and path, but for those that only ask how an operation is doing. */
  readonly calls: string[] = [];
  /** By id in lower case, as Azure minds no case. */
  readonly #objects = new Map<string, Body>();
  host = '';
  environment: Record<string, string> = {};

  /** Its certificates go into `folder`. */
  static async start(folder: string): Promise<StandIn> {
    const standIn = new StandIn();
    const { caFile, serving } = createAuthority(folder);
    const keys = {
      key: readFileSync(serving.keyFile),
      cert: readFileSync(serving.certificateFile),
    };
    const server = createServer(keys, (request, response) => {
      void standIn.#answer(request).then((body) => {
        const isWork = request.method === 'PUT' || request.method === 'DELETE';
        response.writeHead(body ? 200 : 404, {
          'content-type': 'application/json',
          'retry-after': '0',
          ...(isWork && { 'azure-asyncoperation': `https://${standIn.host}/operation` }),
        });
        response.end(JSON.stringify(body ?? { error: { code: 'NotFound', message: 'None.' } }));
      });
    });
    standIn.host = `127.0.0.1:${await listen(server)}`;
    standIn.environment = {
      GO_AZURE_SDK_SKIP_POLLING_DELAY: 'true',
      SSL_CERT_FILE: caFile,
      HTTPS_PROXY: await refusingProxy(),
    };
    return standIn;
  }

  get ids(): string[] {
    return [...this.#objects.values()].map(({ id }) => String(id));
  }

  get(id: string): Body | undefined {
    return this.#objects.get(id.toLowerCase());
  }

  /** An id that ends in an action, such as `listKeys`, holds that action's answer. */
  put(id: string, properties: Body = {}, rest: Body = {}): void {
    this.#objects.set(id.toLowerCase(), {
      location: 'westeurope',
      ...rest,
      id,
      name: id.replace(/.*\//, ''),
      properties: { provisioningState: 'Succeeded', ...properties },
    });
  }

  /** Adds what Azure would have filled in. */
  add(id: string, properties: Body): void {
    const object = this.get(id);
    this.put(id, { ...(object?.['properties'] as Body), ...properties }, object);
  }

  async #answer(request: IncomingMessage): Promise<Body | undefined> {
    const sent = await text(request);
    const path = new URL(request.url ?? '', 'https://localhost').pathname;
    if (path === '/operation') return { status: 'Succeeded' };
    if (path === '/metadata/endpoints') return this.#endpoints();
    if (path.endsWith('/oauth2/v2.0/token')) {
      this.logins.push(new URLSearchParams(sent));
      return { access_token: unsignedToken(), token_type: 'Bearer', expires_in: 3600 };
    }
    this.calls.push(`${request.method} ${path}`);
    if (/\/(providers|resources)$/.test(path)) return { value: [] };
    if (path.endsWith('/instanceView')) return { statuses: [{ code: 'PowerState/running' }] };
    if (request.method === 'DELETE') {
      this.#objects.delete(path.toLowerCase());
      return {};
    }
    if (request.method === 'PUT') {
      const { properties, ...rest } = JSON.parse(sent, withoutEmptyMaps) as { properties?: Body };
      this.put(path, properties, rest);
    }
    return this.get(path);
  }

  #endpoints(): Body {
    const url = `https://${this.host}`;
    return {
      name: 'StandIn',
      resourceManager: url,
      microsoftGraphResourceId: url,
      authentication: {
        loginEndpoint: url,
        audiences: [url],
        tenant: 'common',
        identityProvider: 'AAD',
      },
      suffixes: { storage: 'storage.test', keyVaultDns: 'vault.test' },
    };
  }
}
