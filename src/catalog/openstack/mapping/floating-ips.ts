import type { Expression } from '../../../model/expression.js';
import { meaningOf } from '../../../model/value.js';
import type { CloudNode, Handle } from '../../cloud/cloud-node.js';
import { computed, snakeCased } from '../../cloud/field-table.js';
import type { Neighbour } from '../../cloud/neighbour.js';
import { isExternalTarget } from '../../cloud/ownership.js';
import { earlyBoolean } from '../../written/written.js';
import { answered, nameOf, requireForm } from './finding.js';
import { networkFinder, neutronFields } from './networks.js';
import { implied, type OpenstackTypes } from './node.js';
import { regular } from './regular.js';

const resource = 'openstack_networking_floatingip_v2';

/** The answer is pinned, so that `claimedAddress` sees who had the address before this blueprint. */
function findByAddress(node: CloudNode, given: Expression): Handle {
  const message = 'The provider cannot find a floating IP by its id. Give its address there.';
  const address = requireForm(node, 'name', given, message);
  return answered(node.lookUp(resource, { address }, { isPinned: true }));
}

/**
 * The address of a floating IP that is to lead to `fixed`, a list of addresses. An external one that
 * leads elsewhere is not taken away, unless it has `allow_reallocation`.
 */
export function claimedAddress(node: CloudNode, target: Neighbour, fixed: Expression): Expression {
  const address = target.attribute('floating_ip_address');
  const isFree = earlyBoolean(target.property('allow_reallocation')) === true;
  if (isFree || !isExternalTarget(target)) return address;
  return computed(
    (found = null, holder = null, own) => {
      if (!meaningOf(holder) || (Array.isArray(own) && own.includes(holder))) return found;
      const hint = `Set allow_reallocation to take it over. If it is free now, pass --replace ${target.key}.`;
      throw node.mistake(`The floating IP of ${target.key} is in use.`, hint);
    },
    address,
    target.attribute('fixed_ip_address'),
    fixed,
  );
}

/** The provider takes the network by its name. */
function poolOf(node: CloudNode): Expression {
  const [name, id] = ['name', 'id'].map((it) => node.config.take(`floating_network_${it}`));
  const pool =
    nameOf(node, networkFinder, name ?? id ?? null, 'pool') ?? implied(node, 'Network', 'name');
  if (pool !== null) return pool;
  const hint = 'Connect it to the external network, or set floating_network_name.';
  throw node.mistake('This floating IP has no network to come from.', hint);
}

export const floatingIps: OpenstackTypes = {
  FloatingIP: regular({
    resource,
    notes:
      'An external one is found by its address, given in place of the id. One that is in use is not associated without `allow_reallocation`.',
    word: 'floatingip',
    finder: findByAddress,
    fields: {
      ...neutronFields,
      ...snakeCased('port_id subnet_id dns_domain dns_name'),
      floating_ip_address: 'address',
      fixed_ip_address: 'fixed_ip',
    },
    tables: [{ mode: 'data', type: resource, fields: { address: 'address' } }],
    inputs(node, inputs) {
      node.properties.ignore('allow_reallocation');
      return {
        ...inputs,
        pool: poolOf(node),
        port_id: inputs['port_id'] ?? implied(node, 'Port'),
        subnet_id: inputs['subnet_id'] ?? implied(node, 'Subnet'),
      };
    },
    attributes: (main) => ({
      floating_ip_address: main('address'),
      fixed_ip_address: main('fixed_ip'),
    }),
  }),
};
