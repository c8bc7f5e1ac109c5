import {
  amountOf,
  flagOf,
  itemsOf,
  problemsIn,
  textOf,
  withoutNulls,
} from '../../../model/calls/fields.js';
import { terminalCallFields, terminalLoginFields } from '../../../model/calls/login-fields.js';
import { valueAt } from '../../../model/path.js';
import { reveal } from '../../../model/secret.js';
import { isList, isMap, Literal, type Value, type ValueMap } from '../../../model/value.js';
import { attempting, Fault, refuse, type Attempt } from '../calls/attempt.js';
import { joined, print } from '../calls/printing.js';
import { contextFor, fileOf } from '../calls/surroundings.js';
import { membersAt, membersOf } from '../fields.js';
import type { Runner } from '../runner.js';
import { logIn, openShell, smartDevice, type Device } from './device.js';
import type { Watch } from './screen.js';

/** A command that may go through when it is typed again. */
class Warning extends Fault {}

/** The seconds of silence to bear before the first prompt, after a command, and on leaving. */
const patience = { greeting: 60, command: 600, exit: 5 };

/** Commands typed into a device's terminal over SSH. */
export const terminalRunner: Runner = {
  check: () => [],
  run: (job) => attempting(job, converse),
};

async function converse(attempt: Attempt): Promise<void> {
  const { job, inputs, settings, signal } = attempt;
  const calls = callsOf(attempt);
  const { ip = null, port = null } = inputs;
  refuse([
    ...problemsIn({ ip, port, ...settings }, terminalLoginFields, 'terminal_auth'),
    ...calls.flatMap((call) => problemsIn(call, terminalCallFields, 'a terminal call')),
  ]);
  if (calls.length === 0) return;

  const connection = await logIn(attempt);
  const close = (): void => connection.close();
  let isLost = false;
  connection.client.once('close', () => (isLost = true));
  signal.addEventListener('abort', close);
  try {
    const device = flagOf(settings['smart_device'])
      ? smartDevice(connection.client, attempt)
      : await openShell(connection.client, watchOf(settings, patience.greeting), attempt);
    let options = settings;
    for (const call of calls) {
      options = { ...settings, ...withoutNulls(reveal(call).value) };
      const commands = (await scriptOf(call, attempt)).split('\n').map((it) => it.trim());
      const outputs: string[] = [];
      for (const command of commands.filter(Boolean)) {
        outputs.push(await type(command, device, options, attempt));
      }
      const key = textOf(options['save_to']);
      if (key === '' || outputs.length === 0) continue;
      const writes = job.ctx.target ? job.ctx.targetWrites : job.ctx.ownWrites;
      writes.set(key, attempt.guarded(outputs.join('\n').trim(), key));
    }
    if (isLost) attempt.log('the device ended the connection during the last command', 'warning');
    await leave(device, options, attempt);
  } finally {
    signal.removeEventListener('abort', close);
    close();
  }
}

function callsOf({ job, inputs }: Attempt): ValueMap[] {
  const calls = inputs['calls'] ?? [];
  if (!isList(calls) || !calls.every(isMap)) throw new Fault('has "calls" that is no list of maps');
  return calls.map((_, index) => membersOf(valueAt(job.inputs, ['calls', index]) ?? null));
}

/** The first of `action`, `template` and `template_text` that gives any text. */
async function scriptOf(call: ValueMap, attempt: Attempt): Promise<string> {
  const { action, template, template_text: inline } = reveal(call).value;
  const rendered = async (text: string, file: string): Promise<string> => {
    const variables = { ...membersAt(call, 'params'), ...contextFor(text, attempt.job) };
    attempt.learn(variables);
    return joined(await print(text, variables, file, attempt));
  };
  const file = textOf(template);
  return (
    textOf(action) ||
    (file && (await rendered(fileOf(attempt.job, file).toString(), file))) ||
    rendered(textOf(inline), 'template_text')
  );
}

function type(
  command: string,
  device: Device,
  options: ValueMap,
  attempt: Attempt,
): Promise<string> {
  const retries = {
    tries: amountOf(options['retry_count'] ?? 10),
    pause: amountOf(options['retry_sleep'] ?? 15),
  };
  const level = flagOf(options['store_logs']) ? 'info' : 'debug';
  const lists = ['warnings', 'errors', 'criticals'];
  const once = async (): Promise<string> => {
    attempt.start();
    attempt.log(`> ${command}`, level);
    const { whole, reply } = await device.run(command, watchOf(options, patience.command));
    const lines = attempt.redact(reply).split(/\r*\n/);
    for (const line of lines.filter((it) => it.trim() !== '')) attempt.log(line, level);
    for (const name of lists) {
      const starts = itemsOf(options[name]).map((it) => reply.indexOf(`\n${textOf(it)}`));
      const start = starts.find((index) => index >= 0);
      if (start === undefined) continue;
      const line = attempt.excerpt(reply.slice(start + 1).split('\n')[0] ?? '');
      const reason = `got "${line}" from the device, which is one of its ${name}`;
      throw name === 'warnings' ? new Warning(reason, true) : new Fault(reason, name === 'errors');
    }
    // The plugin takes the echo off only where it looks for trouble, and blueprints can tell.
    const isChecked = lists.some((name) => itemsOf(options[name]).length > 0);
    return (isChecked ? reply : whole).trim();
  };
  return attempt.repeat(retries, (fault) => fault instanceof Warning, once);
}

/** All commands have been typed, so a device that will not hang up is no failure. */
async function leave(device: Device, options: ValueMap, attempt: Attempt): Promise<void> {
  const command = options['exit_command'] ?? 'exit';
  if (command === '' || flagOf(command) === false) return;
  const watch = { ...watchOf(options, patience.exit), responses: [] };
  await device.leave(textOf(command), watch).catch((thrown: unknown) => {
    if (!(thrown instanceof Fault)) throw thrown;
    attempt.log(`after exit_command, the operation ${thrown.message}`, 'warning');
  });
}

function watchOf(options: ValueMap, usualPatience: number): Watch {
  const prompts = itemsOf(options['promt_check']).map((it) => textOf(it));
  const responses = itemsOf(options['responses']).filter(isMap);
  return {
    prompts: prompts.length > 0 ? prompts : ['#', '$'],
    responses: responses.map(({ question, answer, newline }) => ({
      question: textOf(question),
      answer: answerOf(answer) + (flagOf(newline) ? '\n' : ''),
    })),
    patience: amountOf(options['prompt_timeout'] ?? usualPatience),
  };
}

/** YAML reads `answer: yes` as true, and the device wants the word. */
function answerOf(answer: Value = null): string {
  return answer instanceof Literal ? answer.text : textOf(answer);
}
