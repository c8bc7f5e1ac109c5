import { delimiter, dirname, join } from 'node:path';
import { mapMembers, member, type Value, type ValueMap } from '../../../model/value.js';
import { clusterVariables } from '../cluster-variables.js';
import { isBlank, membersAt, membersOf, plainAt, textAt } from '../fields.js';
import type { Job } from '../runner.js';
import type { Variables } from '../site.js';
import { fetchRequirements } from './galaxy.js';
import { optionsOf } from './options.js';
import { propertyAction, recordVariable } from './runtime-properties.js';
import type { Stage } from './stage.js';

/** Neither is in ansible-core, and `json` prints nothing until the run is over. */
const replacedCallbacks = new Set(['', 'json', 'dense']);

/** The environment of Ansible's programs. */
export async function environmentOf(
  job: Job,
  inputs: ValueMap,
  ansible: string,
  stage: Stage,
): Promise<Variables> {
  const { shell, cluster } = job;
  const written = membersAt(inputs, 'ansible_env_vars');
  const given = mapMembers(written, (_, name) => textAt(written, name));
  const callback = given['ANSIBLE_STDOUT_CALLBACK'] ?? '';
  const kerberos = kerberosFile(inputs, stage);
  const env: Variables = {
    ANSIBLE_INVALID_TASK_ATTRIBUTE_FAILED: 'False',
    // An inventory that cannot be read would otherwise be a warning, and a run on no host a success.
    ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED: 'True',
    // A group is named after a node type, which has dots.
    ANSIBLE_TRANSFORM_INVALID_GROUP_CHARS: 'ignore',
    ...shell.environment,
    ...(cluster && clusterVariables(cluster, shell, stage.folder)),
    // Ansible keeps rendered templates and modules' arguments there.
    ANSIBLE_LOCAL_TEMP: join(stage.folder, 'tmp'),
    ...given,
    ...(kerberos !== '' && { KRB5_CONFIG: kerberos }),
    PATH: [given['PATH'] ?? shell.environment['PATH'], dirname(ansible)]
      .filter(Boolean)
      .join(delimiter),
    ANSIBLE_STDOUT_CALLBACK: replacedCallbacks.has(callback) ? 'default' : callback,
    ANSIBLE_HOST_KEY_CHECKING: 'True',
    ANSIBLE_FORCE_COLOR: 'False',
    ANSIBLE_NOCOWS: 'True',
    PYTHONUNBUFFERED: '1',
    CTX_NODE_INSTANCE_ID: textAt(job.settings, 'instance'),
    [recordVariable]: join(stage.folder, 'record'),
  };
  return { ...env, ...(await fetchRequirements(job, inputs, ansible, env)) };
}

function kerberosFile(inputs: ValueMap, stage: Stage): string {
  const [file, config] = [textAt(inputs, 'kerberos_file'), textAt(inputs, 'kerberos_config')];
  if (file !== '') return stage.placeOf(file);
  return config.includes('\n') ? stage.write('krb5.conf', config) : config;
}

/** Writes a run's inventory, variables and key, and gives the words that name them. */
export function stageFiles(
  job: Job,
  inputs: ValueMap,
  sources: Value,
  playbook: string,
  stage: Stage,
): string[] {
  stage.write(
    join(dirname(playbook), 'action_plugins', 'cloudify_runtime_property.py'),
    propertyAction,
  );
  const options = optionsOf(inputs);
  const variables = {
    ...membersOf(member(options, 'extra_vars') ?? null),
    ...membersAt(inputs, 'run_data'),
  };
  const key = textAt(options, 'private_key');
  const folder = textAt(inputs, 'module_folder');
  const modules = folder === '' ? textAt(inputs, 'module_path') : stage.placeOf(folder);
  // At the plugin's default of 2, Ansible prints every task's whole result.
  const level = Number(plainAt(job.settings, 'debug_level'));
  return [
    ...(level > 2 ? [`-${'v'.repeat(Math.min(level, 6))}`] : []),
    `--inventory=${stage.inventoryOf(sources, inputs, playbook)}`,
    ...(isBlank(variables)
      ? []
      : [`--extra-vars=@${stage.writeVariables('variables.json', variables)}`]),
    ...(key === '' ? [] : [`--private-key=${stage.keyFile(key, 'options_config.private_key')}`]),
    ...(modules === '' ? [] : [`--module-path=${modules}`]),
  ];
}
