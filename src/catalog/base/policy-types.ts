import type { Declarations, PropertyDeclarations } from '../../model/library.js';

const monitoring: PropertyDeclarations = {
  policy_operates_on_group: ['any', false],
  is_node_started_before_workflow: ['any', true],
  interval_between_workflows: ['any', 300],
};

const threshold: PropertyDeclarations = {
  ...monitoring,
  service: ['any', 'service'],
  threshold: 'any',
  upper_bound: ['any', true],
  stability_time: ['any', 0],
};

export const policyTypes: Declarations['policyTypes'] = {
  'cloudify.policies.types.host_failure': { ...monitoring, service: ['any', ['service']] },
  'cloudify.policies.types.threshold': threshold,
  'cloudify.policies.types.ewma_stabilized': { ...threshold, ewma_timeless_r: ['any', 0.5] },
};

export const policyTriggers: Declarations['policyTriggers'] = {
  'cloudify.policies.triggers.execute_workflow': {
    workflow: 'any',
    workflow_parameters: ['any', {}],
    force: ['any', false],
    allow_custom_parameters: ['any', false],
    socket_timeout: ['any', 1000],
    conn_timeout: ['any', 1000],
  },
};
