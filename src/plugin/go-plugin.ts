import { failure, messageOf } from '../model/diagnostic.js';
import { CallError, Channel } from './grpc.js';
import { PluginProcess, within, type Command } from './process.js';
import { quoteLine } from './quotation.js';

export interface GoPluginOptions extends Command {
  /** How messages name it: `The provider hashicorp/aws`. */
  readonly title: string;
  /** The versions of the application's protocol that the host speaks. */
  readonly protocols: readonly number[];
}

const handshakeMs = 60_000;
const shutdownMs = 2000;

/** How long a broken connection waits for the exit that explains it. */
const crashMs = 1000;

/** These would make the plugin expect TLS, a multiplexer or a shared socket. */
const transportVariables = new Set([
  'PLUGIN_CLIENT_CERT',
  'PLUGIN_MULTIPLEX_GRPC',
  'PLUGIN_UNIX_SOCKET_GROUP',
]);

/** A running plugin that follows the conventions of HashiCorp's go-plugin. */
export class GoPlugin {
  readonly protocol: number;
  readonly #process: PluginProcess;
  readonly #channel: Channel;

  private constructor(protocol: number, child: PluginProcess, channel: Channel) {
    this.protocol = protocol;
    this.#process = child;
    this.#channel = channel;
    void child.ended.then(() => channel.close());
  }

  static async start(options: GoPluginOptions): Promise<GoPlugin> {
    const inherited = Object.entries(options.environment);
    const child = new PluginProcess((socketFolder) => ({
      ...options,
      environment: {
        ...Object.fromEntries(inherited.filter(([name]) => !transportVariables.has(name))),
        PLUGIN_PROTOCOL_VERSIONS: options.protocols.join(','),
        PLUGIN_UNIX_SOCKET_DIR: socketFolder,
      },
    }));
    try {
      const line = await within(handshakeMs, child.firstLine);
      if (line === undefined) {
        const how = await within(0, child.ended);
        throw new Error(how ? `it ended with ${how}` : 'it gave no handshake within a minute');
      }
      const { protocol, path } = parseHandshake(line, options.protocols);
      const channel = await Channel.open({ path });
      // go-plugin diverts the plugin's own prints into this stream, and blocks if nobody reads it.
      channel.drain('/plugin.GRPCStdio/StreamStdio');
      return new GoPlugin(protocol, child, channel);
    } catch (cause) {
      await child.end(0);
      const message = `${options.title} did not start: ${messageOf(cause)}.`;
      throw failure('plugin-start', message + lastWords(child.errorOutput), {
        hint: `Check that ${options.executable} is a plugin built for this platform.`,
        cause,
      });
    }
  }

  get isRunning(): boolean {
    return this.#channel.isOpen;
  }

  /** Rejects with a `CallError`, which tells of a crash if there was one. */
  async call(method: string, request: Uint8Array): Promise<Buffer> {
    try {
      return await this.#channel.call(method, request);
    } catch (thrown) {
      if (!(thrown instanceof CallError) || thrown.fault.kind === 'status') throw thrown;
      const how = await within(crashMs, this.#process.ended);
      const reason = how === undefined ? thrown.message : `it ended with ${how}`;
      throw new CallError(`${reason}.${lastWords(this.#process.errorOutput)}`, thrown.fault);
    }
  }

  async close(): Promise<void> {
    // The plugin exits without answering.
    this.#channel.call('/plugin.GRPCController/Shutdown', new Uint8Array()).catch(() => {});
    await this.#process.end(shutdownMs);
  }
}

/** Reads `CORE|PROTOCOL|NETWORK|ADDRESS|grpc|CERTIFICATE`. */
export function parseHandshake(
  line: string,
  protocols: readonly number[],
): { protocol: number; path: string } {
  const [core, version, network, path, transport] = line.split('|');
  if (core !== '1' || !path) {
    throw new Error(`its first line is no handshake: ${quoteLine(line)}`);
  }
  const protocol = Number(version);
  if (!protocols.includes(protocol)) {
    throw new Error(
      `it speaks protocol ${version}, and topoplan speaks ${protocols.join(' and ')}`,
    );
  }
  if (network !== 'unix' || transport !== 'grpc') {
    throw new Error('it does not offer gRPC on a Unix socket');
  }
  return { protocol, path };
}

const shownLines = 20;
const logLine = /^\{.*\}$|\[(TRACE|DEBUG|INFO|WARN)\]/;

/** The start of a Go panic, or else the last lines. Logs are left out, as they may quote requests. */
export function lastWords(errorOutput: string): string {
  const lines = errorOutput.split('\n').filter((line) => line.trim() !== '' && !logLine.test(line));
  const panic = lines.findIndex((line) => /^(panic|fatal error): /.test(line));
  const shown = panic < 0 ? lines.slice(-shownLines) : lines.slice(panic, panic + shownLines);
  return shown.map((line) => `\n  ${line}`).join('');
}
