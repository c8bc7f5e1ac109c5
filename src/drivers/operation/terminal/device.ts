import type { Client, ClientChannel } from 'ssh2';
import { amountOf, flagOf, itemsOf, textOf } from '../../../model/calls/fields.js';
import { messageOf, TopoplanError } from '../../../model/diagnostic.js';
import { Fault, type Attempt } from '../calls/attempt.js';
import { connect, type Connection } from '../ssh/connection.js';
import { patienceIn } from '../ssh/patience.js';
import { Screen, type Watch } from './screen.js';

/** Where commands are typed. */
export interface Device {
  /** Gives what a command printed. `reply` is the same without the command's echo. */
  run(command: string, watch: Watch): Promise<{ readonly whole: string; readonly reply: string }>;
  /** Types the command until the device hangs up, since it may leave just one level of a menu. */
  leave(command: string, watch: Watch): Promise<void>;
}

const terminal = { term: 'vt100', cols: 80, rows: 24 };
const mostExits = 10;

/** Logs in to the first address that lets it. Only a sole address is waited for. */
export async function logIn(attempt: Attempt): Promise<Connection> {
  const { job, inputs, settings, signal } = attempt;
  const hosts = itemsOf(inputs['ip']).map((it) => textOf(it));
  const [user, key] = [textOf(settings['user']), textOf(settings['key_content'])];
  if (hosts.length === 0 || user === '')
    throw new Fault('has no "ip" or no "user" in terminal_auth');
  const login = {
    port: amountOf(inputs['port'] ?? 22),
    user,
    keys: key === '' ? [] : [key],
    password: textOf(settings['password']) || undefined,
    usesAgent: flagOf(settings['smart_device']),
  };
  // Devices lock an account after a few wrong passwords, whereas a new host gets its key late.
  const usual = patienceIn(job.shell);
  const waiting = key === '' ? { ...usual, login: 0 } : usual;
  const patience = hosts.length === 1 ? waiting : { ...usual, host: 0, login: 0 };
  const reasons: string[] = [];
  for (const host of hosts) {
    try {
      return await connect({ ...login, host }, { ...job, signal }, patience);
    } catch (thrown) {
      const code = thrown instanceof TopoplanError ? thrown.diagnostics[0]?.code : undefined;
      if (code !== 'ssh-unreachable' && code !== 'ssh-denied') throw thrown;
      reasons.push(messageOf(thrown));
    }
  }
  throw new Fault(`reached no device (${reasons.join(' ')})`, true);
}

/** One shell for all commands, each of which ends at a prompt. */
export async function openShell(
  client: Client,
  greeting: Watch,
  attempt: Attempt,
): Promise<Device> {
  const screen = await screenOf((opened) => client.shell(terminal, opened), attempt);
  await screen.read(greeting);
  return {
    async run(command, watch) {
      if (screen.isClosed) throw new Fault('lost its shell before all commands were typed', true);
      const whole = await screen.enter(command, watch);
      const text = whole.trimStart();
      const afterEcho = text.startsWith(command) ? command.length : Math.max(0, text.indexOf('\n'));
      return { whole, reply: text.slice(afterEcho) };
    },
    async leave(command, watch) {
      for (let exits = 0; exits < mostExits && !screen.isClosed; exits++) {
        await screen.enter(command, watch);
      }
    },
  };
}

/** A channel for each command, which ends when the command does. */
export function smartDevice(client: Client, attempt: Attempt): Device {
  return {
    async run(command, watch) {
      const screen = await screenOf(
        (opened) => client.exec(command, { pty: terminal }, opened),
        attempt,
      );
      const whole = await screen.read({ ...watch, prompts: [] });
      return { whole, reply: `\n${whole}` };
    },
    leave: async () => undefined,
  };
}

type Opened = (thrown: Error | undefined, channel: ClientChannel) => void;

function screenOf(open: (opened: Opened) => void, attempt: Attempt): Promise<Screen> {
  return new Promise<Screen>((resolve, reject) => {
    open((thrown, channel) => {
      if (thrown) return reject(thrown);
      channel.stderr.resume();
      return resolve(new Screen(channel, attempt));
    });
  }).catch((thrown: unknown) => {
    throw new Fault(`got no terminal from the device (${messageOf(thrown)})`, true);
  });
}
