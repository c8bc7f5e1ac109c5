import { text } from 'node:stream/consumers';
import { serve } from '../support/loopback.js';

/** What exists, by the API's name for each collection, such as `networks` or `security-groups`. */
export type Holdings = Record<string, readonly Record<string, unknown>[]>;

export interface StandIn {
  readonly authUrl: string;
  /** The bodies of the logins. */
  readonly logins: string[];
  /** The paths that have been read. */
  readonly reads: string[];
}

const services = {
  identity: 'identity/v3',
  network: 'network',
  compute: 'compute',
  image: 'image',
  volumev2: 'volume',
  volumev3: 'volume',
  dns: 'dns',
};

/** The filters that the provider's look-ups send, and that a plain comparison answers. */
const filters = ['id', 'name', 'network_id', 'device_id', 'floating_ip_address'];

/** The key of one item, where that is not its collection's name without the last letter. */
const singulars: Record<string, string> = {
  'os-interface': 'interfaceAttachment',
  'os-volume_attachments': 'volumeAttachment',
};

function answer(holdings: Holdings, { pathname, searchParams }: URL): object | undefined {
  const steps = pathname.split('/').filter((step) => step !== 'detail');
  const position = steps.findLastIndex((step) => step in holdings);
  const [name = '', id, aspect] = position < 0 ? [] : steps.slice(position);
  const items = holdings[name];
  const key = name.replace(/^os-/, '').replaceAll('-', '_');
  if (!items) return undefined;
  if (id === undefined) {
    const asked = filters.filter((it) => searchParams.has(it));
    return {
      [key]: items.filter((item) => asked.every((it) => item[it] === searchParams.get(it))),
    };
  }
  const item = items.find((it) => it['id'] === id);
  if (item && aspect !== undefined) return { [aspect]: item[aspect] };
  const isBare = steps[1] === services.image || steps[1] === services.dns;
  return item && (isBare ? item : { [singulars[name] ?? key.slice(0, -1)]: item });
}

/** Stands in for OpenStack on loopback. It takes any login and answers reads, and it makes nothing. */
export async function startStandIn(holdings: Holdings): Promise<StandIn> {
  const logins: string[] = [];
  const reads: string[] = [];
  const port = await serve((request, response) => {
    const url = new URL(request.url ?? '', `http://${request.headers.host}`);
    const send = (status: number, body: object): void => {
      response.writeHead(status, { 'content-type': 'application/json', 'x-subject-token': 't' });
      response.end(JSON.stringify(body));
    };
    void text(request).then((body) => {
      if (url.pathname.endsWith('/auth/tokens')) {
        logins.push(body);
        const catalog = Object.entries(services).map(([type, path]) => ({
          type,
          endpoints: [{ interface: 'public', region: 'RegionOne', url: `${url.origin}/${path}/` }],
        }));
        return send(201, { token: { expires_at: '2999-01-01T00:00:00.000000Z', catalog } });
      }
      reads.push(url.pathname);
      const found = request.method === 'GET' ? answer(holdings, url) : undefined;
      return send(found ? 200 : 404, found ?? {});
    });
  });

  return { authUrl: `http://127.0.0.1:${port}/identity/v3`, logins, reads };
}
