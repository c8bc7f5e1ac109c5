import type { IncomingMessage } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { serve } from '../support/loopback.js';

interface Creation {
  readonly Image: string;
  readonly HostConfig: object;
}

type Answer = readonly [status: number, body?: object | Buffer];

const absent: Answer = [404, { message: 'No such container or image' }];

function imageId(tag: string): string {
  return `sha256:${Buffer.from(tag).toString('hex').padEnd(64, '0')}`;
}

/**
 * As much of Docker's HTTP interface as shows what the provider sends. It keeps what it is given and
 * runs nothing, so it tells nothing of how a real engine answers.
 */
export class StandInEngine {
  port = 0;
  /** The requests that change something. */
  readonly calls: string[] = [];
  /** The tar archive of each build. */
  readonly contexts: string[] = [];
  readonly images = new Set<string>();
  readonly containers = new Map<string, Creation & { readonly name: string }>();

  static async start(): Promise<StandInEngine> {
    const engine = new StandInEngine();
    engine.port = await serve((request, response) => {
      void engine.#answer(request).then(([status, body]) => {
        response.writeHead(status, { 'Api-Version': '1.44' });
        response.end(Buffer.isBuffer(body) ? body : JSON.stringify(body));
      });
    });
    return engine;
  }

  async #answer(request: IncomingMessage): Promise<Answer> {
    const { pathname, searchParams: query } = new URL(request.url ?? '', 'http://engine');
    const path = decodeURIComponent(pathname).replace(/^\/v[\d.]+/, '');
    const [, kind, name = '', verb = request.method] = path.split('/');
    const body = await buffer(request);
    if (!/^(GET|HEAD)$/.test(request.method ?? '') && verb !== 'wait' && kind !== 'session') {
      const details = ['t', 'v', 'force'].flatMap((it) =>
        query.has(it) ? `${it}=${query.get(it)}` : [],
      );
      this.calls.push([request.method, path, ...details].join(' '));
    }
    if (kind === 'containers') return this.#container(name, verb, query, body);
    if (kind === 'images') return this.#image(name, verb, query);
    if (kind === 'build') {
      this.contexts.push(gunzipSync(body).toString());
      this.images.add(query.get('t') ?? '');
    }
    return [200, { OSType: 'linux' }];
  }

  #image(name: string, verb: string | undefined, query: URLSearchParams): Answer {
    const described = (tag: string): object => ({ Id: imageId(tag), RepoTags: [tag] });
    if (name === 'json') return [200, [...this.images].map(described)];
    if (name === 'create') {
      this.images.add(`${query.get('fromImage')?.split('/').at(-1)}:${query.get('tag')}`);
      return [200, {}];
    }
    if (!this.images.has(name)) return absent;
    if (verb !== 'DELETE') return [200, described(name)];
    this.images.delete(name);
    return [200, []];
  }

  #container(id: string, verb: string | undefined, query: URLSearchParams, body: Buffer): Answer {
    if (id === 'json') return [200, [...this.containers.keys()].map((Id) => ({ Id }))];
    if (id === 'create') {
      const Id = `c${this.containers.size + 1}`;
      const creation = JSON.parse(body.toString()) as Creation;
      this.containers.set(Id, { ...creation, name: query.get('name') ?? '' });
      return [201, { Id }];
    }
    const found = this.containers.get(id);
    if (!found) return absent;
    if (verb === 'wait') return [200, { StatusCode: 3 }];
    if (verb === 'logs') return [200, Buffer.from('\x01\0\0\0\0\0\0\x05done\n')];
    if (verb === 'DELETE') this.containers.delete(id);
    if (verb !== 'json') return [204];
    const { name, HostConfig, ...Config } = found;
    const State = { Running: false, ExitCode: 3 };
    const identity = { Id: id, Name: `/${name}`, Image: imageId(Config.Image) };
    return [200, { ...identity, State, Config, HostConfig, NetworkSettings: {} }];
  }
}
