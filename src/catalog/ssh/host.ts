import { partOf } from '../../model/expression.js';
import type { Task } from '../../model/task.js';
import type { Instance } from '../../model/topology.js';
import { meaningOf, type Value } from '../../model/value.js';
import type { Site } from '../binder.js';
import type { MappingContext } from '../mapping.js';
import { agentOf, hostOperations } from './agent.js';
import { isUnset, knownOf } from './members.js';
import { sendOverSsh } from './remote-task.js';

const loopback = new Set<Value>([null, '', 'localhost', '127.0.0.1', '::1']);

/**
 * Sends a script to the host whose agent it is meant for. Any other stays here. As in Cloudify, a
 * Compute node is its own host.
 */
export function onItsHost(task: Task, { owner, operation }: Site, context: MappingContext): Task {
  if (owner.host === undefined || operation.executor === 'central_deployment_agent') return task;
  const host = context.instanceAt(owner.host);
  if (isThisMachine(host)) return task;

  const { env, temporaryFolder, sensitive } = agentOf(host);
  const give = (what: string): string =>
    `It is meant for "${host.address.node}", so give that node ${what}. ` +
    'To run it here instead, set "executor: central_deployment_agent".';
  return sendOverSsh(task, {
    runner: 'host-script',
    runsOn: nameOfHost(host),
    env,
    settings: { base_dir: temporaryFolder },
    sensitive,
    hints: {
      address: give('an "ip"'),
      user: give('agent_config.user'),
      'key or password': give('agent_config.key or agent_config.password'),
    },
  });
}

/** Plans compare this, so it has the id, which outlasts a renaming. */
export function nameOfHost({ id }: Instance): string {
  return `host ${id}`;
}

/**
 * A blueprint for Cloudify's local runner says "here" by a host with no agent, no login and no
 * other address. One with operations of its own may be a machine that they create.
 */
function isThisMachine(host: Instance): boolean {
  const property = (...path: string[]): Value =>
    meaningOf(knownOf(partOf('lookup', host.properties, path)));
  const installs = property('install_agent');
  const hasNoAgent =
    installs === false ||
    ((installs === '' || installs === null) &&
      property('agent_config', 'install_method') === 'none');
  if (!hasNoAgent || hostOperations(host).length > 0) return false;
  const { host: address, port: _, shell_env: __, ...login } = agentOf(host).env;
  return loopback.has(knownOf(address)) && Object.values(login).every(isUnset);
}
