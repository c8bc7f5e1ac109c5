import type { Declarations } from '../../model/library.js';
import { central } from '../declare/names.js';
import { spelledTwice } from '../declare/spellings.js';
import { administration } from './administration.js';
import { compute } from './compute.js';
import { kubernetesEngine } from './kubernetes-engine.js';
import { loadBalancing } from './load-balancing.js';
import { messaging } from './messaging.js';
import { monitoring } from './monitoring.js';
import { network } from './network.js';
import { relationships } from './relationships.js';
import { prefix } from './resource.js';

export const gcp: Declarations = {
  plugins: { gcp_plugin: central },
  nodeTypes: {
    ...spelledTwice(prefix, 'cloudify.gcp.nodes.', {
      ...administration,
      ...compute,
      ...network,
      ...loadBalancing,
      ...kubernetesEngine,
      ...messaging,
      ...monitoring,
    }),
    'cloudify.gcp.project': { from: `${prefix}project` },
    [`${prefix}Project`]: { from: 'cloudify.gcp.project' },
    'cloudify.gcp.StackDriverGroup': { from: `${prefix}StackDriverGroup` },
    'cloudify.gcp.Logging.Organizations.sinks': { from: `${prefix}Logging.Organizations.sinks` },
  },
  relationships: spelledTwice(
    'cloudify.relationships.gcp.',
    'cloudify.gcp.relationships.',
    relationships,
  ),
  workflows: {
    discover_and_deploy: 'gcp_plugin.cloudify_gcp.workflows.discover.discover_and_deploy',
  },
};
