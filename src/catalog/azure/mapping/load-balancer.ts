import type { Expression, ExpressionMap } from '../../../model/expression.js';
import type { CloudNode, Handle } from '../../cloud/cloud-node.js';
import { snakeCased, type FieldTable } from '../../cloud/field-table.js';
import { isExternal } from '../../cloud/ownership.js';
import { inlineParts, listOf, type PartType } from './inline-parts.js';
import {
  settledIn,
  ipConfigurationsOf,
  ownIpConfigurations,
  warnOfRewriting,
  type IpConfiguration,
} from './ip-configuration.js';
import { link } from './names.js';
import { regular, type AzureTypes } from './regular.js';
import { parentNode, type Parent } from './scope.js';
import { oneOf } from './spelling.js';

const frontends = 'frontend_ip_configuration';

const parent: Parent = {
  relationship: 'contained_in_load_balancer',
  property: 'load_balancer_name',
  source: 'azurerm_lb',
};

function part(noun: string, segment: string, isGrouped = false) {
  return {
    creation: `create_${noun}`,
    deletion: `delete_${noun}`,
    within: { parent, by: 'loadbalancer_id', segment, isGrouped },
  };
}

function idBy(node: CloudNode, relationship: string): Expression {
  const target = node.relatedBy(...link(relationship)).at(-1);
  return target?.attribute('resource_id') ?? null;
}

/** The name comes from the balancer where it can, as an adopted one has names that the plugin made up. */
function frontendOf(node: CloudNode): Expression {
  const target = node.relatedBy(...link('connected_to_ip_configuration')).at(-1);
  if (!target) {
    const [relationship] = link('connected_to_ip_configuration');
    throw node.mistake(`This node needs a relationship ${relationship}.`);
  }
  const balancer = parentNode(node, parent);
  const all = balancer ? ipConfigurationsOf(node, 'lb', balancer) : [];
  const index = all.findIndex((it) => it.instance === target.instance);
  return balancer && all[index]?.isNamed === false
    ? balancer.attribute('resource', `${frontends}s`, index, 'name')
    : target.attribute('name');
}

function frontendBlock({ name, publicAddress, inSubnet }: IpConfiguration): ExpressionMap {
  return publicAddress
    ? { name, public_ip_address_id: publicAddress.attribute('resource_id') }
    : { name, ...inSubnet };
}

function addressesOf(main: Handle, node: CloudNode): ExpressionMap {
  const all = ipConfigurationsOf(node, 'lb');
  const address = all.findLast((it) => it.publicAddress)?.publicAddress;
  const last = isExternal(node) ? 0 : all.length - 1;
  return {
    ip: all[last]?.publicAddress ? null : main(frontends, last, 'private_ip_address'),
    ...(address && { public_ip: address.attribute('public_ip_address') }),
    resource: { id: main('id'), name: main('name'), [`${frontends}s`]: main(frontends) },
  };
}

const pool: PartType = {
  ...part('backend_pool', 'backendAddressPools'),
  resource: 'azurerm_lb_backend_address_pool',
  lookUp: 'name',
  fields: {},
};

const probe: PartType = {
  ...part('probe', 'probes'),
  resource: 'azurerm_lb_probe',
  fields: {
    ...snakeCased('port requestPath intervalInSeconds numberOfProbes'),
    protocol: oneOf('protocol', 'Tcp Http Https'),
  },
};

const forwarding: FieldTable = {
  ...snakeCased('frontendPort backendPort'),
  protocol: oneOf('protocol', 'Tcp Udp All'),
};

export const loadBalancing: AzureTypes = {
  'network.LoadBalancer': regular({
    resource: 'azurerm_lb',
    creation: 'configure',
    notes:
      'A new one is Standard, as Azure makes no more Basic ones, and its members need a security group ' +
      'that admits its traffic. An adopted one keeps its SKU.',
    lookUp: 'name',
    defaults: { sku: 'Standard' },
    fields: {
      frontendIPConfigurations: { refused: 'The plugin overwrites it. Use IPConfiguration nodes.' },
      loadBalancingRules: { refused: 'Use LoadBalancer.Rule nodes.' },
      inboundNatRules: { refused: 'Use LoadBalancer.IncomingNATRule nodes.' },
    },
    furtherFields: { backendAddressPools: listOf(pool), probes: listOf(probe) },
    variant(node) {
      node.inputsOf('create');
      node.linksRunning('attach_ip_configuration');
      warnOfRewriting(node, 'lb_connected_to_ip_configuration');
      return {
        ignoreChanges: ['sku', ...settledIn(frontends, ipConfigurationsOf(node, 'lb'))],
      };
    },
    inputs: (node, inputs) => ({
      ...inputs,
      [frontends]: ownIpConfigurations(node, 'lb').map(frontendBlock),
    }),
    companions(node, main) {
      inlineParts(node, main, 'backendAddressPools', pool);
      inlineParts(node, main, 'probes', probe);
    },
    attributes: addressesOf,
  }),
  'network.LoadBalancer.BackendAddressPool': regular(pool),
  'network.LoadBalancer.Probe': regular(probe),
  'network.LoadBalancer.Rule': regular({
    ...part('rule', 'loadBalancingRules'),
    resource: 'azurerm_lb_rule',
    fields: {
      ...forwarding,
      enableFloatingIP: 'floating_ip_enabled',
      idleTimeoutInMinutes: 'idle_timeout_in_minutes',
      loadDistribution: oneOf('load_distribution', 'Default SourceIP SourceIPProtocol'),
    },
    inputs(node, inputs) {
      const pooled = idBy(node, 'connected_to_lb_be_pool');
      return {
        ...inputs,
        frontend_ip_configuration_name: frontendOf(node),
        backend_address_pool_ids: pooled && [pooled],
        probe_id: idBy(node, 'connected_to_lb_probe'),
      };
    },
  }),
  'network.LoadBalancer.IncomingNATRule': regular({
    ...part('incoming_nat_rule', 'inboundNatRules', true),
    resource: 'azurerm_lb_nat_rule',
    fields: forwarding,
    inputs: (node, inputs) => ({ ...inputs, frontend_ip_configuration_name: frontendOf(node) }),
  }),
};
