import type { PropertyDeclarations } from '../../model/library.js';
import { anyMap, each, emptyString, off } from '../declare/properties.js';

export const environment = {
  ANSIBLE_HOST_KEY_CHECKING: 'False',
  ANSIBLE_INVALID_TASK_ATTRIBUTE_FAILED: 'False',
};

/** What describes a playbook, whether it runs here or in a container. */
export const playbookProperties: PropertyDeclarations = {
  ...each(emptyString, 'playbook_source_path playbook_path site_yaml_path additional_args'),
  ...each(anyMap, 'run_data options_config'),
  ...each(off, 'save_playbook remerge_sources ansible_become'),
  additional_playbook_files: ['list', []],
  sensitive_keys: ['list', ['ansible_password']],
  debug_level: ['integer', 2],
};

/** The properties that every operation on a playbook takes as inputs. */
export const playbookInputs = [
  'ansible_playbook_executable_path playbook_source_path playbook_path site_yaml_path',
  'save_playbook remerge_sources sources run_data sensitive_keys options_config',
  'ansible_env_vars debug_level additional_args',
];
