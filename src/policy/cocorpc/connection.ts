import { failure, messageOf, type TopoplanError } from '../../model/diagnostic.js';
import { lastWords } from '../../plugin/go-plugin.js';
import { CallError, Channel, unimplemented } from '../../plugin/grpc.js';
import { PluginProcess, within } from '../../plugin/process.js';
import { quoteLine } from '../../plugin/quotation.js';
import type { Surroundings } from '../analyzer.js';
import { decodeFailures, servicePath, type Failure, type Method } from './wire.js';

/** What gRPC libraries take by default. */
const longestReply = 4 * 1024 * 1024;

/** How long a broken connection waits for the exit that explains it. */
const crashMs = 1000;

/** An analyzer's process, and the channel to it. */
export class Connection {
  readonly #process: PluginProcess;
  #channel: Channel | undefined;
  #isClosed = false;

  constructor(executable: string, surroundings: Surroundings) {
    const { environment, directory } = surroundings;
    let hasAnnounced = false;
    this.#process = new PluginProcess(
      () => ({ executable, args: [], environment, workingDirectory: directory }),
      (line, stream) => {
        if (stream === 'stdout' && !hasAnnounced) hasAnnounced = true;
        else surroundings.log(line, stream === 'stdout' ? 'info' : 'warning');
      },
    );
  }

  async open(): Promise<void> {
    const line = await this.#process.firstLine;
    if (line === undefined) {
      throw this.#failure(`It ended with ${await this.#process.ended} before it printed a port.`);
    }
    const port = /^\d{1,5}$/.test(line) ? Number(line) : 0;
    if (port < 1 || port > 65_535) {
      throw this.#failure(`Its first line is no port: ${quoteLine(line)}.`);
    }
    const channel = await Channel.open({ host: '127.0.0.1', port }).catch(async (thrown) => {
      throw await this.#breakdown(`The connection to its port ${port} failed`, thrown);
    });
    this.#channel = channel;
    void this.#process.ended.then(() => channel.close());
  }

  /** The failures in the reply, or undefined if the method is not implemented. */
  async call(method: Method, subject: string, request: Uint8Array): Promise<Failure[] | undefined> {
    const call = `${method} of ${subject}`;
    let reply: Buffer;
    try {
      if (!this.#channel) throw new CallError('the connection is not open', { kind: 'unsent' });
      reply = await this.#channel.call(servicePath + method, request, longestReply);
    } catch (thrown) {
      if (!(thrown instanceof CallError) || thrown.fault.kind !== 'status') {
        throw await this.#breakdown(`${call} failed`, thrown);
      }
      const { status } = thrown.fault;
      if (status === unimplemented) return undefined;
      throw this.#failure(`${call} failed with gRPC status ${status}: ${thrown.message}`);
    }
    try {
      return decodeFailures(method, reply);
    } catch {
      throw this.#failure(`Its reply to ${call} cannot be decoded as ${method}Response.`);
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#channel?.close();
    await this.#process.end(0);
  }

  async #breakdown(what: string, thrown: unknown): Promise<TopoplanError> {
    const how = await within(crashMs, this.#process.ended);
    return this.#failure(`${what}: ${how ? `it ended with ${how}` : messageOf(thrown)}.`);
  }

  #failure(message: string): TopoplanError {
    const text = this.#isClosed ? 'It was stopped.' : message;
    return failure('analyzer-executable', text + lastWords(this.#process.errorOutput));
  }
}
