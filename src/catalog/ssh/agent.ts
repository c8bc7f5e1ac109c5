import { formatInstance } from '../../model/address.js';
import { concealCredentials, concealedIn } from '../../model/credentials.js';
import { failure } from '../../model/diagnostic.js';
import { Call, partOf, type Expression, type ExpressionMap } from '../../model/expression.js';
import { pythonText } from '../../model/python-text.js';
import type { Instance, Operation } from '../../model/topology.js';
import { meaningOf, member } from '../../model/value.js';
import { operationsOf } from '../instance-operations.js';
import { isLate } from '../written/preview.js';
import { hostNaming } from './credentials.js';
import { firstOf, isUnset, knownOf, visibleMembers, withoutUnset } from './members.js';

/** How Cloudify would reach a Compute instance to install its agent. */
export interface Agent {
  /** As `fabric_env` would have it. */
  readonly env: ExpressionMap;
  readonly temporaryFolder: Expression;
  /** The credentials as the blueprint writes them. */
  readonly sensitive: readonly Expression[];
}

/** Where an agent's options are, among a host's properties or runtime properties. The first wins. */
const places = [
  ['cloudify_agent', 'extra'],
  ['cloudify_agent'],
  ['agent_config', 'extra'],
  ['agent_config'],
];

function declaredBy(host: Instance, name: string): Expression {
  return firstOf(...places.map((place) => partOf('lookup', host.properties, [...place, name])));
}

/** Options that come whole from a secret or an attribute may name one. */
export function mayHaveJumpHost(host: Instance): boolean {
  const declared = declaredBy(host, 'fabric_env');
  const options = visibleMembers(declared);
  return options ? !isUnset(options['gateway']) : isLate(declared);
}

export function agentOf(host: Instance): Agent {
  const declared = (name: string): Expression => declaredBy(host, name);
  if (isWindows(member(host.properties, 'os_family'), declared('windows'))) {
    throw failure('unsupported-operation', 'A script for a Windows host is not supported.', {
      hint: `It is meant for "${host.address.node}". A host needs SSH and a POSIX shell.`,
    });
  }

  const isSelfDescribed = describesItself(host);
  const own = (...path: string[]): Expression =>
    isSelfDescribed
      ? new Call('own_attribute', [formatInstance(host.address), ...path])
      : partOf('lookup', host.properties, path);
  const option = (name: string): Expression => firstOf(...places.map((it) => own(...it, name)));
  const hasOnlyInnerIp = isUnset(member(host.properties, 'ip')) && !isUnset(declared('ip'));
  const env = {
    host: hasOnlyInnerIp ? option('ip') : own('ip'),
    port: option('port'),
    user: option('user'),
    key: option('key'),
    password: firstOf(own('password'), option('password')),
    shell_env: declared('env'),
  };

  const credentials = {
    key: declared('key'),
    password: [declared('password'), member(host.properties, 'password') ?? null],
  };
  const furtherOptions = visibleMembers(declared('fabric_env'));
  if (!furtherOptions) {
    const message =
      "An agent's fabric_env whose options are not known before apply is not supported.";
    throw failure('unsupported-operation', message, { hint: 'Write it as a map.' });
  }
  return {
    env: { ...furtherOptions, ...withoutUnset(env) },
    temporaryFolder: declared('executable_temp_path'),
    sensitive: concealedIn(concealCredentials(credentials, 'agent_config', hostNaming)),
  };
}

function isWindows(family: Expression | undefined, windows: Expression): boolean {
  return (
    pythonText(knownOf(family)).toLowerCase() === 'windows' || meaningOf(knownOf(windows)) === true
  );
}

/** A host's operations, and those of its relationships, but for the installing of its agent. */
export function hostOperations(host: Instance): Operation[] {
  return operationsOf(host)
    .map(([, operation]) => operation)
    .filter(({ implementation: it }) => it.kind !== 'plugin' || it.plugin !== 'agent');
}

/** Whether something that does not run on the host could set its address or credentials. */
function describesItself(host: Instance): boolean {
  return (
    hostOperations(host).some(({ executor }) => executor === 'central_deployment_agent') ||
    host.relationships.some(({ targetOperations }) => targetOperations.size > 0)
  );
}
