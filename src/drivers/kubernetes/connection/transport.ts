import type { Socket } from 'node:net';
import { TLSSocket } from 'node:tls';
import type { Channel, HttpRequest, HttpResponse } from './channel.js';
import { dial, type ClientCertificate, type Route } from './dial.js';
import { openHttp1 } from './http1-channel.js';
import { openHttp2 } from './http2-channel.js';
import type { Limits } from './limits.js';
import { isFinal, Obstacle } from './obstacle.js';
import { SharedAttempt } from './shared-attempt.js';
import { Slots } from '../../../plugin/slots.js';

export interface Outgoing extends HttpRequest {
  readonly certificate?: ClientCertificate | undefined;
}

/** In the whole process, so that the sockets do not grow with the fleet. */
const mostIdle = 64;

/** The longest idle first, each with the timer that ends it. */
const idle = new Map<Transport, NodeJS.Timeout>();

/** Keeps a connection to one server for as long as requests use it. It never tries twice. */
export class Transport {
  readonly #route: Route;
  readonly #limits: Limits;
  readonly #slots = new Slots(1);
  /** A channel that the server has told to go away stays here while it finishes its requests. */
  readonly #channels = new Set<Channel>();
  readonly #dialling = new Set<AbortController>();
  readonly #opening = new SharedAttempt<Channel>(
    (thrown) => !this.#hasConnected || isFinal(thrown),
  );
  #current: Channel | undefined;
  #certificate: string | undefined;
  #active = 0;
  #hasConnected = false;

  constructor(route: Route, limits: Limits) {
    this.#route = route;
    this.#limits = limits;
  }

  get hasConnected(): boolean {
    return this.#hasConnected;
  }

  /** `prepare` runs once there is room, so that a request that has queued has fresh credentials. */
  async exchange(prepare: () => Promise<Outgoing>): Promise<HttpResponse> {
    this.#active++;
    this.#wake();
    try {
      return await this.#slots.run(async () => {
        const request = await prepare();
        const channel = await this.#channelFor(request.certificate);
        request.signal?.throwIfAborted();
        return channel.exchange(request);
      });
    } finally {
      if (--this.#active === 0) this.#rest();
    }
  }

  disconnect(): void {
    this.#wake();
    for (const attempt of this.#dialling) attempt.abort();
    for (const channel of this.#channels) channel.destroy();
    this.#channels.clear();
    this.#current = undefined;
  }

  #rest(): void {
    idle.set(this, setTimeout(() => this.disconnect(), this.#limits.idle).unref());
    const [oldest] = idle.keys();
    if (idle.size > mostIdle) oldest?.disconnect();
  }

  #wake(): void {
    clearTimeout(idle.get(this));
    idle.delete(this);
  }

  async #channelFor(certificate: ClientCertificate | undefined): Promise<Channel> {
    if (this.#current?.isOpen() && this.#certificate === certificate?.cert) return this.#current;
    return this.#opening.join(() => this.#open(certificate));
  }

  async #open(certificate: ClientCertificate | undefined): Promise<Channel> {
    const { url } = this.#route;
    const { silence } = this.#limits;
    const redial = (): Promise<Socket> =>
      this.#inTime((signal) => dial(this.#route, certificate, ['http/1.1'], signal));
    const channel = await this.#inTime(async (signal) => {
      const socket = await dial(this.#route, certificate, ['h2', 'http/1.1'], signal);
      const isHttp2 = socket instanceof TLSSocket && socket.alpnProtocol === 'h2';
      return isHttp2 ? openHttp2(socket, url, silence) : openHttp1(socket, redial, url, silence);
    });
    this.#channels.add(channel);
    this.#current = channel;
    this.#certificate = certificate?.cert;
    this.#hasConnected = true;
    this.#slots.resize(channel.capacity);
    return channel;
  }

  async #inTime<T>(connect: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const attempt = new AbortController();
    const timer = setTimeout(() => attempt.abort(), this.#limits.connect);
    this.#dialling.add(attempt);
    try {
      return await connect(attempt.signal);
    } catch (thrown) {
      if (!attempt.signal.aborted) throw thrown;
      throw new Obstacle(`there was no connection within ${this.#limits.connect / 1000} seconds`);
    } finally {
      clearTimeout(timer);
      this.#dialling.delete(attempt);
    }
  }
}
