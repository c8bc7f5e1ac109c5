import { isKeyText } from '../../../model/credentials.js';
import { failure, TopoplanError } from '../../../model/diagnostic.js';
import * as fabric from '../../../model/fabric-env.js';
import { pythonText } from '../../../model/python-text.js';
import { reveal } from '../../../model/secret.js';
import { isList, isMap, meaningOf, type Value, type ValueMap } from '../../../model/value.js';
import { membersAt } from '../fields.js';
import type { Job } from '../runner.js';
import type { Login } from './login.js';
import type { Sudo } from './session.js';

/** What a job's `fabric_env` asks for. Secrets are in the clear here. */
export interface SshOptions {
  readonly login: Login;
  readonly sudo: Sudo;
  readonly variables: ValueMap;
  readonly warnsOnly: boolean;
  /** In seconds. */
  readonly connectTimeout: number | undefined;
  readonly commandTimeout: number | undefined;
}

export function optionsOf({ inputs, settings }: Pick<Job, 'inputs' | 'settings'>): SshOptions {
  const { value: env } = reveal({
    ...membersAt(settings, 'fabric_env'),
    ...membersAt(inputs, fabric.sshInput),
  });
  const problems = fabric.checkFabricEnv(env);
  if (problems.length > 0) throw new TopoplanError(problems);

  const login = { ...loginIn(env), forwardsAgent: isOn(env, 'forward_agent') };
  const seconds = (...names: string[]): number | undefined =>
    Number(textIn(env, ...names)) || undefined;
  return {
    login,
    sudo: {
      user: textIn(env, 'sudo_user'),
      password: textIn(env, 'sudo.password', 'sudo_password') ?? login.password,
    },
    variables: membersAt(env, 'shell_env'),
    warnsOnly: isOn(env, 'warn_only'),
    connectTimeout: seconds(
      'connect_timeout',
      'timeouts.connect',
      'connect_kwargs.timeout',
      'timeout',
    ),
    commandTimeout: seconds('timeouts.command', 'command_timeout'),
  };
}

/** A jump host takes the user and the credentials of the host behind it, unless it has its own. */
function loginIn(env: Value, behind?: Login): Login {
  const subject = behind ? 'jump host' : 'host';
  const address = fabric.addressIn(textIn(env, 'host', 'host_string') ?? '');
  if (!address) {
    throw failure('ssh-address', `The ${subject} has no address.`, {
      hint:
        'Give the Compute node an "ip", or fabric_env a "host". ' +
        'A script that creates the host needs "executor: central_deployment_agent".',
    });
  }
  const user = address.user ?? textIn(env, 'user') ?? behind?.user;
  if (user === undefined) {
    throw failure('ssh-credentials', `There is no user to log in to ${address.host} as.`, {
      hint: 'Give agent_config or fabric_env a "user".',
    });
  }
  const login: Login = {
    ...(behind && !fabric.hasCredentials(env) ? behind : credentialsIn(env)),
    host: address.host,
    port: address.port ?? Number(textIn(env, 'port') ?? 22),
    user,
  };
  const gateway = fabric.optionIn(env, 'gateway');
  if (gateway === undefined) return login;
  return { ...login, gateway: loginIn(isMap(gateway) ? gateway : { host: gateway }, login) };
}

function credentialsIn(env: Value): Omit<Login, 'host' | 'port' | 'user'> {
  const given = [...fabric.keyOptions, ...fabric.keyFileOptions].flatMap((name) => {
    const value = fabric.optionIn(env, name) ?? [];
    return (isList(value) ? value : [value]).map(pythonText);
  });
  return {
    keys: given.filter(isKeyText),
    keyFiles: given.filter((it) => !isKeyText(it)),
    passphrase: textIn(env, 'connect_kwargs.passphrase'),
    password: textIn(env, ...fabric.passwordOptions),
    usesAgent: fabric.usesAgent(env),
  };
}

function textIn(env: Value, ...names: string[]): string | undefined {
  const value = fabric.optionIn(env, ...names);
  return value === undefined ? undefined : pythonText(value);
}

function isOn(env: Value, name: string): boolean {
  return meaningOf(fabric.optionIn(env, name) ?? null) === true;
}
