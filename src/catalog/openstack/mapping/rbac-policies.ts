import type { ExpressionMap } from '../../../model/expression.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { snakeCased } from '../../cloud/field-table.js';
import type { Neighbour } from '../../cloud/neighbour.js';
import { peek } from '../../written/preview.js';
import { warnOfNoEffect, type OpenstackTypes } from './node.js';
import { regular } from './regular.js';

function objectsOf(node: CloudNode): Neighbour[] {
  return ['cloudify.relationships.openstack', 'cloudify.openstack'].flatMap((prefix) =>
    node.relatedBy(`${prefix}.rbac_policy_applied_to`),
  );
}

function withObject(node: CloudNode, inputs: ExpressionMap): ExpressionMap {
  const [target, other] = objectsOf(node);
  if (!target) return inputs;
  if (other || node.config.has('object_id')) {
    throw node.mistake('This policy is applied to more than one object.');
  }
  return { ...inputs, object_id: target.attribute('id'), object_type: target.attribute('type') };
}

/** On request, the plugin clears a network of what other projects have on it, so that the policy can go. */
function leaveObjectAlone(node: CloudNode): void {
  const unlinks = objectsOf(node).flatMap(({ relationship }) =>
    node.bindings.claim(['unlink_target_object'], relationship),
  );
  for (const { inputs } of unlinks) {
    inputs.ignore('resource_network_id');
    for (const written of ['disable_dhcp', 'clean_ports'].map((it) => inputs.written(it))) {
      if (!peek(written.value)) continue;
      const hint = 'Neutron refuses to delete a policy whose network the other project still uses.';
      warnOfNoEffect(node, written, hint);
    }
  }
}

export const rbacPolicies: OpenstackTypes = {
  RBACPolicy: regular({
    resource: 'openstack_networking_rbac_policy_v2',
    notes:
      "A destroy leaves the network's ports and DHCP alone, and `clean_ports` or `disable_dhcp` gives a warning. An external one needs its id.",
    word: 'rbac_policy',
    fields: {
      ...snakeCased('action object_type object_id target_tenant'),
      target_project_id: 'target_tenant',
    },
    inputs: withObject,
    links: leaveObjectAlone,
  }),
};
