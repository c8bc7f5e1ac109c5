import type { Declarations } from '../../model/library.js';
import { mapMembers } from '../../model/value.js';
import { dataTypes } from './data-types.js';
import { nodeTypes } from './node-types.js';
import { policyTriggers, policyTypes } from './policy-types.js';
import { relationships } from './relationships.js';

const workflowTasks = {
  install: 'install',
  uninstall: 'uninstall',
  reinstall: 'reinstall',
  start: 'start',
  stop: 'stop',
  restart: 'restart',
  check_status: 'check_status',
  check_drift: 'check_drift',
  execute_operation: 'execute_operation',
  heal: 'auto_heal_reinstall_node_subgraph',
  scale: 'scale_entity',
  install_new_agents: 'install_new_agents',
  validate_agents: 'validate_agents',
  rollback: 'rollback',
  pull: 'pull',
};

/** What `cloudify/types/types.yaml` declares. One set serves every release. */
export const baseTypes: Declarations = {
  plugins: {
    agent: 'central_deployment_agent',
    cfy_extensions: 'central_deployment_agent',
    default_workflows: 'central_deployment_agent',
    script: 'host_agent',
    // Up to release 3.2, a host's type names these to choose how its agent is installed.
    agent_installer: 'central_deployment_agent',
    plugin_installer: 'host_agent',
    windows_agent_installer: 'central_deployment_agent',
    windows_plugin_installer: 'host_agent',
  },
  dataTypes,
  nodeTypes,
  relationships,
  workflows: mapMembers(
    workflowTasks,
    (task) => `default_workflows.cloudify.plugins.workflows.${task}`,
  ),
  policyTypes,
  policyTriggers,
};
