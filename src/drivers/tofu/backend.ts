import { randomBytes, randomUUID, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';

/** One module's state, while a program may ask for it. */
export interface StateSlot {
  /** Undefined while there is none. */
  text: string | undefined;
  /** Hears of each write, before the program is told that it is stored. */
  onWrite?: (() => Promise<void>) | undefined;
}

/** Each line of a secret is hidden wherever it shows, and those of a state are ordinary words. */
export function onOneLine(json: string): string {
  return json.replace(/^\uFEFF|\r?\n\s*/g, '');
}

/** Terraform's HTTP backend, on loopback. It has no locks, as the deployment's lock covers it. */
export class Backend {
  readonly #slots = new Map<string, StateSlot>();
  readonly #password = randomBytes(24).toString('hex');
  readonly #server = createServer((request, response) => {
    this.#answer(request).then(
      ([status, body]) => response.writeHead(status).end(body),
      () => response.writeHead(500).end(),
    );
  });
  #listening: Promise<unknown> | undefined;

  /** Gives the settings of a `backend "http"` block that reaches the slot. */
  async serve(slot: StateSlot): Promise<Record<string, string>> {
    await (this.#listening ??= once(this.#server.listen(0, '127.0.0.1'), 'listening'));
    const place = this.#server.address();
    if (place === null || typeof place === 'string') throw new Error('The backend has no port.');
    const path = `/${randomUUID()}`;
    this.#slots.set(path, slot);
    const address = `http://127.0.0.1:${place.port}${path}`;
    return { address, username: 'topoplan', password: this.#password };
  }

  close(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #answer(request: IncomingMessage): Promise<[status: number, body?: string]> {
    const expected = Buffer.from(`Basic ${btoa(`topoplan:${this.#password}`)}`);
    const given = Buffer.from(request.headers.authorization ?? '');
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) return [401];
    const slot = this.#slots.get(request.url ?? '');
    // A 404 would tell the program that there is no state.
    if (!slot) return [400];
    if (request.method === 'GET') return slot.text === undefined ? [204] : [200, slot.text];
    if (request.method !== 'POST') return [405];
    slot.text = onOneLine(await text(request));
    await slot.onWrite?.();
    return [200];
  }
}
