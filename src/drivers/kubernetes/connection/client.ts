import { setMaxListeners } from 'node:events';
import type { OutgoingHttpHeaders } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { failure, type TopoplanError } from '../../../model/diagnostic.js';
import { formatJson } from '../../../model/json.js';
import { contentOf, warningsOf } from './answer.js';
import type { ApiRequest, ApiResponse } from './api-server.js';
import type { HttpRequest } from './channel.js';
import type { Credential, CredentialCache } from './credential.js';
import type { Route } from './dial.js';
import type { Limits } from './limits.js';
import { Obstacle, unreachable } from './obstacle.js';
import { Retries } from './retries.js';
import { Transport } from './transport.js';

/** All that a request needs. Working it out reads files, and opens no connection. */
export interface Endpoint {
  readonly route: Route;
  readonly headers: OutgoingHttpHeaders;
  readonly credentials: CredentialCache;
}

type Line = Endpoint & { readonly transport: Transport; readonly release: () => void };

const json = 'application/json';

/** Sends requests to one server and tries them again, until it gives the server up for good. */
export class Client {
  readonly #server: string;
  readonly #limits: Limits;
  readonly #findEndpoint: () => Promise<Endpoint>;
  /** Its reason is what every later call throws. */
  readonly #end = new AbortController();
  #line: Promise<Line> | undefined;
  #closing: Promise<void> | undefined;

  constructor(server: string, limits: Limits, findEndpoint: () => Promise<Endpoint>) {
    this.#server = server;
    this.#limits = limits;
    this.#findEndpoint = findEndpoint;
  }

  send(request: ApiRequest): Promise<ApiResponse> {
    const sending = this.use((line) => this.#persist(line, request));
    return request.signal ? unlessInterrupted(sending, request.signal) : sending;
  }

  /** Runs a job, of which any obstacle makes the server unreachable. */
  async use<T>(job: (line: Line) => Promise<T>): Promise<T> {
    this.throwIfEnded();
    try {
      return await job(await (this.#line ??= this.#openLine()));
    } catch (thrown) {
      if (thrown instanceof Obstacle) this.#giveUp(thrown);
      this.throwIfEnded();
      throw thrown;
    }
  }

  throwIfEnded(): void {
    this.#end.signal.throwIfAborted();
  }

  close(): Promise<void> {
    this.#giveUp(new Obstacle('the connection was closed'));
    const hangUp = (line?: Line): void => {
      line?.release();
      line?.transport.disconnect();
    };
    return (this.#closing ??= Promise.resolve(this.#line).then(hangUp, () => {}));
  }

  #giveUp(obstacle: Obstacle): void {
    this.#end.abort(unreachable(this.#server, obstacle));
  }

  async #openLine(): Promise<Line> {
    const endpoint = await this.#findEndpoint();
    const transport = new Transport(endpoint.route, this.#limits);
    return { ...endpoint, transport, release: endpoint.credentials.hold() };
  }

  async #persist(line: Line, request: ApiRequest): Promise<ApiResponse> {
    const outgoing = httpRequestOf(request, line);
    const retries = new Retries(this.#limits.pauses);
    const signals = [this.#end.signal, ...(request.signal ? [request.signal] : [])];
    let wasRefused = false;
    for (;;) {
      let pause: number | undefined;
      try {
        const response = await this.#try(line, outgoing);
        if (response.status === 401 && wasRefused) throw new Obstacle('it refused the credentials');
        wasRefused = response.status === 401;
        pause = wasRefused ? 0 : retries.afterAnswer(response);
        if (pause === undefined) {
          const { status } = response;
          const body = await contentOf(response);
          return { status, body, warnings: warningsOf(response), wasRepeated: retries.wasRepeated };
        }
      } catch (thrown) {
        request.signal?.throwIfAborted();
        if (!(thrown instanceof Obstacle)) throw thrown;
        pause = retries.afterObstacle(thrown, line.transport.hasConnected);
      }
      await sleep(pause, undefined, { signal: AbortSignal.any(signals) });
    }
  }

  async #try({ transport, credentials }: Line, request: HttpRequest) {
    let credential: Credential = {};
    const response = await transport.exchange(async () => {
      this.throwIfEnded();
      credential = await credentials.get();
      this.throwIfEnded();
      const { authorization, certificate } = credential;
      const headers = authorization ? { ...request.headers, authorization } : request.headers;
      return { ...request, headers, certificate };
    });
    if (response.status === 401) credentials.discard(credential);
    return response;
  }
}

function httpRequestOf(request: ApiRequest, endpoint: Endpoint): HttpRequest {
  const { method, signal } = request;
  const prefix = endpoint.route.url.pathname.replace(/\/$/, '');
  const query = new URLSearchParams(request.query).toString();
  const path = prefix + request.path + (query && `?${query}`);
  const headers: OutgoingHttpHeaders = { ...endpoint.headers, accept: request.accept ?? json };
  if (request.body === undefined) return { method, path, headers, signal };
  const body = formatJson(request.body);
  headers['content-type'] = request.contentType ?? json;
  headers['content-length'] = Buffer.byteLength(body);
  return { method, path, headers, body, signal };
}

/** A request may be waiting on what others share, such as a plugin, which must not be ended. */
function unlessInterrupted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  const interruption = (): TopoplanError => failure('interrupted', 'The request was interrupted.');
  setMaxListeners(0, signal);
  return new Promise((resolve, reject) => {
    const stop = (): void => reject(interruption());
    if (signal.aborted) stop();
    signal.addEventListener('abort', stop);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', stop));
  });
}
