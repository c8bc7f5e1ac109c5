import { stat } from 'node:fs/promises';
import { GoPlugin } from '../../../plugin/go-plugin.js';
import { encodeMessage, Message, type Fields } from '../../../plugin/protobuf.js';

/** Each call's name in protocols 5 and 6, and the field of its reply that holds diagnostics. */
const methods = {
  schema: ['GetSchema', 'GetProviderSchema', 4],
  identitySchemas: ['GetResourceIdentitySchemas', 'GetResourceIdentitySchemas', 2],
  validateSettings: ['PrepareProviderConfig', 'ValidateProviderConfig', 2],
  configure: ['Configure', 'ConfigureProvider', 1],
  validateResource: ['ValidateResourceTypeConfig', 'ValidateResourceConfig', 1],
  validateData: ['ValidateDataSourceConfig', 'ValidateDataResourceConfig', 1],
  upgradeState: ['UpgradeResourceState', 'UpgradeResourceState', 2],
  upgradeIdentity: ['UpgradeResourceIdentity', 'UpgradeResourceIdentity', 2],
  read: ['ReadResource', 'ReadResource', 2],
  readData: ['ReadDataSource', 'ReadDataSource', 2],
  import: ['ImportResourceState', 'ImportResourceState', 2],
  plan: ['PlanResourceChange', 'PlanResourceChange', 4],
  apply: ['ApplyResourceChange', 'ApplyResourceChange', 3],
} as const;

export type Method = keyof typeof methods;

export interface Reply {
  readonly bytes: Uint8Array;
  readonly message: Message;
  readonly diagnostics: readonly Message[];
}

/** `ClientCapabilities`: write-only attributes are allowed, and deferring is not. */
export const capabilities: Fields = { 2: true };

export interface Launch {
  /** `host/namespace/type`. */
  readonly name: string;
  readonly executable: string;
  readonly environment: Readonly<Record<string, string>>;
  readonly workingDirectory: string;
}

/** Public, and the same for all providers. It only keeps people from running one by hand. */
const magicCookie = 'd602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2';

/** Providers log at trace level unless told otherwise, which doubles the cost of a call. */
const loggers = ['SDK', 'SDK_PROTO', 'SDK_FRAMEWORK', 'SDK_HELPER_SCHEMA', 'SDK_MUX', 'PROVIDER'];

/**
 * A small provider's heap is so small that Go collects it every few calls, which takes a quarter of
 * its time. A large one would take gigabytes with this setting.
 */
async function collectorSettings(executable: string): Promise<Record<string, string>> {
  const size = (await stat(executable).catch(() => undefined))?.size ?? Infinity;
  return size < 40e6 ? { GOGC: '400' } : {};
}

/** One provider process, whichever protocol it speaks. */
export class ProviderClient {
  /** How messages name it. */
  readonly title: string;
  readonly #plugin: GoPlugin;
  #isStopping = false;

  private constructor(title: string, plugin: GoPlugin) {
    this.title = title;
    this.#plugin = plugin;
  }

  static async start({ name, environment, ...command }: Launch): Promise<ProviderClient> {
    const title = `The provider ${name.split('/').slice(-2).join('/')}`;
    const type = name.slice(name.lastIndexOf('/') + 1);
    const ownLogger = `PROVIDER_${type.toUpperCase().replaceAll('-', '_')}`;
    const quiet = Object.fromEntries([...loggers, ownLogger].map((it) => [`TF_LOG_${it}`, 'off']));
    const plugin = await GoPlugin.start({
      ...command,
      title,
      args: [],
      protocols: [5, 6],
      environment: {
        ...quiet,
        ...(await collectorSettings(command.executable)),
        ...environment,
        TF_PLUGIN_MAGIC_COOKIE: magicCookie,
      },
    });
    return new ProviderClient(title, plugin);
  }

  get protocol(): number {
    return this.#plugin.protocol;
  }

  get isRunning(): boolean {
    return this.#plugin.isRunning;
  }

  nameOf(method: Method): string {
    return methods[method][this.protocol === 5 ? 0 : 1];
  }

  /** Rejects with a `CallError` when there is no reply. */
  async call(method: Method, request: Fields): Promise<Reply> {
    const bytes = await this.#send(this.nameOf(method), request);
    const message = new Message(bytes);
    return { bytes, message, diagnostics: message.messages(methods[method][2]) };
  }

  /** Asks the provider to cut short all that it is doing. The calls in flight still answer. */
  stop(): void {
    if (this.#isStopping) return;
    this.#isStopping = true;
    this.#send(this.protocol === 5 ? 'Stop' : 'StopProvider', {}).catch(() => {});
  }

  close(): Promise<void> {
    return this.#plugin.close();
  }

  #send(name: string, request: Fields): Promise<Buffer> {
    return this.#plugin.call(`/tfplugin${this.protocol}.Provider/${name}`, encodeMessage(request));
  }
}
