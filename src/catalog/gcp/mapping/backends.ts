import type { Expression, ExpressionMap } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import { member, type Value } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { computed, snakeCased } from '../../cloud/field-table.js';
import { peek } from '../../written/preview.js';
import { clientOf, projectOf, zoneOf } from './client.js';
import { inEitherCase, upperCased } from './conversions.js';
import { ownRegion } from './networks.js';
import { computeUrl, type GcpTypes } from './node.js';
import { clientNetwork } from './placement.js';
import { regular, type GcpType } from './regular.js';

const service = {
  description: 'Cloudify generated backend service',
  fields: {
    health_check: { to: 'health_checks', convert: (it) => [it] },
    protocol: { to: 'protocol', convert: upperCased },
  },
  // The provider would drain for 300 seconds, and make a regional service internal.
  defaults: { connection_draining_timeout_sec: 0, load_balancing_scheme: 'EXTERNAL' },
  settings: inEitherCase({
    ...snakeCased('description timeoutSec portName sessionAffinity affinityCookieTtlSec'),
    ...snakeCased('loadBalancingScheme localityLbPolicy healthChecks enableCDN'),
    protocol: { to: 'protocol', convert: upperCased },
    connectionDraining: { fields: { drainingTimeoutSec: 'connection_draining_timeout_sec' } },
    logConfig: { to: 'log_config', fields: snakeCased('enable sampleRate') },
  }),
} satisfies Partial<GcpType>;

function backendsOf(node: CloudNode, balancing: ExpressionMap): ExpressionMap[] {
  return node
    .linksRunning('add_backend', 'remove_backend')
    .map(({ inputs }) => ({ ...balancing, group: inputs.take('group_self_url') }));
}

/** A balancer that passes connections through can count nothing else. */
function regionalBalancing(inputs: ExpressionMap): ExpressionMap {
  const scheme = peek(member(inputs, 'load_balancing_scheme') ?? null);
  return pythonText(scheme).endsWith('_MANAGED')
    ? { balancing_mode: 'UTILIZATION', capacity_scaler: 1 }
    : { balancing_mode: 'CONNECTION' };
}

/** The provider passes this one on as it is, so a name is not enough. */
function groupNetwork(node: CloudNode): Expression {
  const project = projectOf(node);
  if (project === null && !clientOf(node).has('network')) return null;
  const path = (name: Value, owner: Value): Value => {
    if (pythonText(name).includes('/')) return name;
    if (owner !== null) return `projects/${pythonText(owner)}/global/networks/${pythonText(name)}`;
    throw node.mistake('An instance group needs a project in its client_config.');
  };
  return computed(path, clientNetwork(node), project);
}

export const backends: GcpTypes = {
  InstanceGroup: regular({
    resource: 'google_compute_instance_group',
    collection: 'zones/instanceGroups',
    description: 'Cloudify generated instance group',
    fields: { named_ports: { to: 'named_port', fields: snakeCased('name port') } },
    settings: {},
    overwritten: 'name description network namedPorts',
    foundBy: (node) => ({ zone: zoneOf(node) }),
    inputs: (node, inputs) => ({ ...inputs, zone: zoneOf(node), network: groupNetwork(node) }),
    attributes: (main) => ({ zone: computeUrl(main('project'), '/zones/', main('zone')) }),
    notes:
      'Each instance that is connected to it has a `google_compute_instance_group_membership`. Its network is that of its `client_config`, whatever its relationships.',
  }),

  BackendService: regular({
    ...service,
    resource: 'google_compute_backend_service',
    collection: 'global/backendServices',
    foundBy: () => ({}),
    inputs: (node, inputs) => ({ ...inputs, backend: backendsOf(node, {}) }),
    notes: 'Its backends are the targets of `uses_as_backend`. An external one takes none.',
  }),

  RegionBackendService: regular({
    ...service,
    resource: 'google_compute_region_backend_service',
    collection: 'regions/backendServices',
    foundBy: (node) => ({ region: ownRegion(node) }),
    inputs: (node, inputs) => ({
      ...inputs,
      region: ownRegion(node),
      backend: backendsOf(node, regionalBalancing(inputs)),
    }),
    notes: 'Its backends are the targets of `uses_as_region_backend`. An external one takes none.',
  }),
};
