import { concealExpression, isExpressionMap, mapOperands, type Expression } from './expression.js';
import { mapMembers } from './value.js';

/**
 * The contract between the Ansible binder and its runners. A task's inputs have the plugin's names,
 * and these besides:
 *
 * - `host`: `{groups, hostname, config}`, the host that the node or its relationship stands for.
 * - `container`: the same for the host that the node lies in, which recorded `sources` override.
 * - `archive`, `inventory_file`, `kerberos_file`: paths among the task's files. `playbook_path` is
 *   one too, unless it lies in the archive.
 *
 * Its settings are:
 *
 * - `credentials`: more inputs, to be merged with the others.
 * - `hosts`: `{hostname, config}` with today's credentials, for hosts that earlier steps recorded.
 * - `instance`: the instance's id. `debug_level`, `log_stdout` and `number_of_attempts` are here too.
 * - `passwords`: those in an inventory's text, so that logs leave them out.
 * - `templates`: the texts that the blueprint spells out, which alone Ansible may render.
 */
export const ansibleRunners = {
  playbook: 'ansible',
  facts: 'ansible-facts',
  addHost: 'ansible-add-host',
  removeHost: 'ansible-remove-host',
  install: 'ansible-install',
} as const;

/** Each takes a path, and by the plugin's rule also the key itself. */
export const keyVariables = ['ansible_ssh_private_key_file', 'ansible_private_key_file'];

export const passwordVariables = [
  'ansible_password',
  'ansible_ssh_pass',
  'ansible_ssh_password',
  'ansible_become_pass',
  'ansible_become_password',
  'ansible_sudo_pass',
  'ansible_winrm_password',
  'ansible_private_key',
];

/** Whether Ansible would render the text, were it trusted. */
export function isTemplate(text: string): boolean {
  return /\{[{%#]|^#jinja2:/.test(text);
}

/** Whether `sources` is meant as the name of a file, and not as an inventory's text. */
export function namesInventoryFile(sources: string): boolean {
  const isOneName = !/[\n=]/.test(sources);
  return isOneName && /\/|\.(ya?ml|ini|json|toml|cfg|txt|py)$|^(hosts|inventory)$/.test(sources);
}

/** Conceals what lies under any of the keys, at any depth. `open` brings a map to the surface. */
export function concealUnder(
  expression: Expression,
  keys: readonly string[],
  open: (part: Expression) => Expression = (part) => part,
): Expression {
  const container = open(expression);
  if (Array.isArray(container)) return mapOperands(container, (it) => concealUnder(it, keys, open));
  if (!isExpressionMap(container)) return expression;
  return mapMembers(container, (part, key) =>
    keys.includes(key) && part !== null ? concealExpression(part) : concealUnder(part, keys, open),
  );
}
