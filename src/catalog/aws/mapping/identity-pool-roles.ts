import { formatInstance } from '../../../model/address.js';
import { Call, type Expression } from '../../../model/expression.js';
import type { Instance } from '../../../model/topology.js';
import { mapOf } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { byInput } from '../../cloud/import-ids.js';
import { sourcesOf } from '../../cloud/sources.js';

const type = 'aws_cognito_identity_pool_roles_attachment';
const task = 'cloudify_aws.cognito.resources.identity_pool.set';

function joinsPool({ relationships }: Instance, pool: string): boolean {
  return relationships.some(
    ({ target, sourceOperations }) =>
      target === pool &&
      [...sourceOperations.values()].some(
        ({ implementation: it }) => it.kind === 'plugin' && it.task === task,
      ),
  );
}

/**
 * A role joins an identity pool under its node's name. Cognito sets all of a pool's roles at once,
 * so one of their nodes holds them all: the one that has so far, or else the last.
 */
export function joinIdentityPools(node: CloudNode, arn: Expression): void {
  const { instance, context } = node;
  for (const { target } of node.linksRunning('set', 'unset')) {
    const roles = sourcesOf(target.instance, context.instances).filter((it) =>
      joinsPool(it, target.relationship.target),
    );
    const holds = (role: Instance): boolean =>
      context
        .stored(role)
        .some(({ address }) => address.type === type && address.part === target.key);
    if ((roles.find(holds) ?? roles.at(-1))?.id !== instance.id) continue;
    const arnOf = (role: Instance): Expression =>
      role.id === instance.id
        ? arn
        : new Call('attribute', [formatInstance(role.address), 'aws_resource_arn']);
    node.resource(
      type,
      {
        identity_pool_id: target.attribute('aws_resource_id'),
        roles: mapOf(roles.map((role) => [role.address.node, arnOf(role)])),
      },
      { part: target.key, importId: byInput('identity_pool_id') },
    );
  }
}
