import { combine } from '../declare/combination.js';
import { central } from '../declare/names.js';
import { appService } from './app-service.js';
import { compute } from './compute.js';
import { management } from './management.js';
import { network } from './network.js';
import { relationships } from './relationships.js';
import { storage } from './storage.js';

export const azure = combine(management, network, compute, storage, appService, {
  // Implementations start with `pkg` up to release 2.1.6.
  plugins: { azure: central, pkg: central },
  relationships,
  workflows: { discover_and_deploy: 'azure.cloudify_azure.workflows.discover.discover_and_deploy' },
});
