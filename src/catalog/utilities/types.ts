import { mapOf } from '../../model/value.js';
import { combine } from '../declare/combination.js';
import { central } from '../declare/names.js';
import { workflowsOf } from '../declare/operations.js';
import { words } from '../declare/properties.js';
import { deploymentProxy } from './types/deployment-proxy.js';
import { files } from './types/files.js';
import { remoteCalls } from './types/remote-calls.js';
import { secrets } from './types/secrets.js';
import { sharedValues } from './types/shared-values.js';

const plugins = words(
  'cfy_util cfy_files cfy_ftp cloudinit configuration iso keys resources rest secrets terminal',
  'cloudify_custom_workflow cloudify_hooks_workflow lifecycle_operations scalelist suspend',
);

const steps = words('precreate create configure start poststart prestop stop delete postdelete');

const workflows = {
  configuration_update: 'configuration.cloudify_configuration.tasks.update',
  hook_workflow_run_filtered: 'cloudify_hooks_workflow.cloudify_hooks_workflow.tasks.run_workflow',
  hook_workflow_rest: 'rest.cloudify_rest.tasks.execute_as_workflow',
  hook_workflow_terminal: 'terminal.cloudify_terminal.tasks.run_as_workflow',
  ...workflowsOf(
    'suspend.cloudify_suspend.workflows',
    'suspend resume statistics backup restore remove_backup',
  ),
  ...workflowsOf(
    'scalelist.cloudify_scalelist.workflows',
    'scaleuplist scaledownlist update_operation_filtered=execute_operation',
  ),
  ...workflowsOf(
    'lifecycle_operations.cloudify_rollback_workflow.workflows',
    'rollback_deprecated=rollback',
    ...steps.map((step) => `alt_${step}=${step}`),
  ),
  ...workflowsOf(
    'cloudify_custom_workflow.cloudify_custom_workflow.tasks',
    'batch_deploy batch_install batch_deploy_and_install',
  ),
};

export const utilities = combine(deploymentProxy, files, remoteCalls, secrets, sharedValues, {
  plugins: mapOf(plugins.map((name) => [name, central])),
  workflows,
});
