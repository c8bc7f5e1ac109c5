import { concealCredentials, concealedIn } from '../../model/credentials.js';
import { error, TopoplanError, type Diagnostic } from '../../model/diagnostic.js';
import { partOf, type Expression, type ExpressionMap } from '../../model/expression.js';
import {
  addressIn,
  checkFabricEnv,
  hasCredentials,
  optionIn,
  sshInput,
} from '../../model/fabric-env.js';
import type { Task } from '../../model/task.js';
import { member, unknown, type Value } from '../../model/value.js';
import { hostNaming } from './credentials.js';
import { firstOf, knownOf, withoutUnset } from './members.js';

export interface Destination {
  readonly runner: string;
  readonly runsOn: string;
  readonly env: Expression;
  readonly settings: ExpressionMap;
  readonly sensitive: readonly Expression[];
  /** What to do about each thing that is missing. */
  readonly hints: Readonly<Record<Need, string>>;
}

type Need = 'address' | 'user' | 'key or password';

/** Makes a task one that runs over SSH, as `sshInput` describes. */
export function sendOverSsh(task: Task, destination: Destination): Task {
  const { runner, runsOn, hints } = destination;
  const known = knownOf(destination.env);
  const problems = checkFabricEnv(known);
  if (problems.length === 0)
    problems.push(...lacksOf(known).map((need) => lack(need, hints[need])));
  if (member(task.inputs, sshInput) !== undefined) {
    problems.push(error('unsupported', `An input named ${sshInput} is not supported over SSH.`));
  }
  if (problems.length > 0) throw new TopoplanError(problems);

  const env = concealCredentials(destination.env, 'fabric_env', hostNaming);
  const sensitive = [...(task.sensitive ?? []), ...destination.sensitive, ...concealedIn(env)];
  const option = (...path: string[]): Expression => partOf('lookup', env, path);
  const compared = {
    host: firstOf(option('host'), option('host_string')),
    port: option('port'),
    user: option('user'),
    sudo_user: firstOf(option('sudo', 'user'), option('sudo_user')),
    shell_env: option('shell_env'),
  };
  return {
    ...task,
    runner,
    runsOn,
    inputs: { ...task.inputs, [sshInput]: withoutUnset(compared) },
    settings: { ...task.settings, ...withoutUnset(destination.settings), fabric_env: env },
    sensitive,
  };
}

function lacksOf(env: Value): Need[] {
  if (env === unknown) return [];
  const host = optionIn(env, 'host', 'host_string');
  const namesUser = typeof host === 'string' && addressIn(host)?.user !== undefined;
  // An address that is not yet known could name the user, but Cloudify asks for one regardless.
  const needs: [Need, boolean][] = [
    ['address', host !== undefined],
    ['user', namesUser || optionIn(env, 'user') !== undefined],
    ['key or password', hasCredentials(env)],
  ];
  return needs.flatMap(([need, isMet]) => (isMet ? [] : [need]));
}

function lack(need: Need, hint: string): Diagnostic {
  return error('unsupported-operation', `An operation on a host has no ${need} for SSH.`, { hint });
}
