import { closeSync, constants, openSync, readSync } from 'node:fs';
import { Socket } from 'node:net';
import { systemCodeOf } from '../../model/diagnostic.js';
import { Lines } from '../../plugin/lines.js';

const scratch = Buffer.allocUnsafe(64 * 1024);

/** Enough to empty the largest pipe, and a bound on following a daemon that never falls silent. */
const mostReads = 16;

/** Reads the lines of a named pipe as they come. */
export class Fifo {
  /** For a child to write on. While it is open the pipe has no end, so the socket stays open. */
  readonly writer: number;
  readonly #reader: number;
  readonly #socket: Socket;
  readonly #lines: Lines;

  constructor(path: string, onLine: (line: string) => void) {
    this.#lines = new Lines(onLine);
    this.#reader = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    this.writer = openSync(path, constants.O_WRONLY);
    this.#socket = new Socket({ fd: this.#reader, readable: true, writable: false });
    this.#socket.on('data', (bytes: Buffer) => this.#lines.write(bytes));
    this.#socket.on('error', (thrown) => onLine(`(output was lost: ${thrown.message})`));
  }

  /** Takes in all that has been written so far, without waiting for the writers to leave. */
  catchUp(): void {
    for (let reads = 0; reads < mostReads && !this.#socket.destroyed; reads++) {
      try {
        this.#lines.write(scratch.subarray(0, readSync(this.#reader, scratch)));
      } catch (thrown) {
        if (systemCodeOf(thrown) === 'EAGAIN') return;
        throw thrown;
      }
    }
  }

  close(): void {
    this.catchUp();
    this.#socket.destroy();
    closeSync(this.writer);
    this.#lines.end();
  }
}
