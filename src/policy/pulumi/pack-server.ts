import { stripVTControlCharacters } from 'node:util';
import { failure, messageOf } from '../../model/diagnostic.js';
import { CallError, Channel, unimplemented } from '../../plugin/grpc.js';
import { PluginProcess, within, type Command } from '../../plugin/process.js';
import { encodeMessage, Message, type Fields } from '../../plugin/protobuf.js';
import type { Surroundings } from '../analyzer.js';

/** Older packs, and today's for `Handshake`, answer these with UNIMPLEMENTED. */
const optionalMethods = ['Handshake', 'ConfigureStack', 'Remediate', 'AnalyzeStack'] as const;
type Method = (typeof optionalMethods)[number] | 'GetAnalyzerInfo' | 'Configure' | 'Analyze';

/** A dropped connection is noticed a moment before the end of the process that dropped it. */
const endingMs = 1000;
const quotedLines = 8;

/** A pack's process, and the calls to it. */
export class PackServer {
  readonly #process: PluginProcess;
  readonly #channel: Promise<Channel>;
  readonly #signal: AbortSignal;
  readonly #abort = (): void => void this.close();

  constructor(command: Command, surroundings: Surroundings) {
    let announce: ((port: number) => void) | undefined;
    const announced = new Promise<number>((resolve) => (announce = resolve));
    // The pack's own code runs, and may print, before its port is announced.
    const hear = (line: string, stream: 'stdout' | 'stderr'): void => {
      if (announce && stream === 'stdout' && isPort(line)) {
        announce(Number(line));
        announce = undefined;
      } else surroundings.log(line, stream === 'stdout' ? 'info' : 'warning');
    };
    this.#process = new PluginProcess(() => command, hear);
    this.#channel = this.#connect(announced);
    this.#signal = surroundings.signal;
    this.#signal.addEventListener('abort', this.#abort);
  }

  /** An optional method that the pack lacks answers with an empty message. */
  async call(method: Method, request: Fields): Promise<Message> {
    const channel = await this.#channel;
    try {
      const path = `/pulumirpc.Analyzer/${method}`;
      return new Message(await channel.call(path, encodeMessage(request)));
    } catch (cause) {
      if (!(cause instanceof CallError)) throw cause;
      if (cause.fault.kind !== 'status') {
        const how = (await within(endingMs, this.#process.ended)) ?? cause.message;
        throw this.#stopped(`The pack stopped answering (${how}).`);
      }
      const isOptional = optionalMethods.some((optional) => optional === method);
      if (isOptional && cause.fault.status === unimplemented) return new Message();
      const message = `The pack failed: ${withoutStack(cause.message).join(' ')}`;
      throw failure('policy-pack-failed', message, { cause });
    }
  }

  /** A pack does not end by itself, and has nothing to save. */
  async close(): Promise<void> {
    this.#signal.removeEventListener('abort', this.#abort);
    await this.#process.end(0);
    (await this.#channel.catch(() => undefined))?.close();
  }

  async #connect(announced: Promise<number>): Promise<Channel> {
    const port = await Promise.race([announced, this.#process.ended]);
    if (typeof port === 'string') throw this.#stopped(`The pack ended before it served (${port}).`);
    return Channel.open({ host: '127.0.0.1', port }).catch((cause: unknown) => {
      throw this.#stopped(`The pack printed a port that it does not serve (${messageOf(cause)}).`);
    });
  }

  #stopped(sentence: string): Error {
    const lastWords = withoutStack(this.#process.errorOutput).slice(-quotedLines);
    return failure('policy-pack-failed', [sentence, ...lastWords].join(' '));
  }
}

/** The system picks the port, and never a privileged one. */
function isPort(line: string): boolean {
  return /^\d{4,5}$/.test(line) && Number(line) >= 1024 && Number(line) <= 65535;
}

function withoutStack(text: string): string[] {
  const lines = stripVTControlCharacters(text).split('\n');
  return lines.filter((line) => !/^\s*$|^\s+at /.test(line)).map((line) => line.trim());
}
