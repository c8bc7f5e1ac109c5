import { failure } from '../../model/diagnostic.js';
import { sameValue } from '../../model/equality.js';
import { fold } from '../../model/evaluation.js';
import { isConstant, isExpressionMap, type Expression } from '../../model/expression.js';
import type { Task } from '../../model/task.js';
import type { Instance } from '../../model/topology.js';
import type { Value } from '../../model/value.js';
import type { Site } from '../binder.js';
import type { MappingContext } from '../mapping.js';

/** Sends a script to the host whose agent it is meant for. Any other stays here. */
export function onItsHost(task: Task, { owner, operation }: Site, context: MappingContext): Task {
  const host = owner.host === undefined ? undefined : context.instanceAt(owner.host);
  if (!host || operation.executor === 'central_deployment_agent' || isThisMachine(host))
    return task;
  throw failure('unsupported-operation', 'A script that runs on a host is not supported.', {
    hint: `It is meant for "${host.address.node}". To run it here, set "executor: central_deployment_agent".`,
  });
}

/** A host with no agent and no other address is how a blueprint for Cloudify's local runner says "here". */
function isThisMachine({ properties }: Instance): boolean {
  const { agent_config: agent, install_agent: installs, ip } = fold(properties);
  const is = (value: Expression = null, ...options: Value[]): boolean =>
    isConstant(value) && options.some((option) => sameValue(value, option));
  const hasNoAgent =
    is(installs, false) || (isExpressionMap(agent) && is(agent.install_method, 'none'));
  return hasNoAgent && is(ip, null, '', 'localhost', '127.0.0.1', '::1');
}
