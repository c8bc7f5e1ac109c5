import {
  Call,
  isExpressionList,
  termsOf,
  type Expression,
  type ExpressionMap,
} from '../../model/expression.js';
import type { Instance } from '../../model/topology.js';
import { mapOf, member } from '../../model/value.js';
import type { Site } from '../binder.js';
import { isEmpty, opened } from '../written/preview.js';
import type { MappingContext } from '../mapping.js';
import { argumentOf, attributeRead } from './arguments.js';

const programs = ['ansible_playbook_executable_path', 'ansible_external_venv'];
const requirements = ['extra_packages', 'galaxy_collections', 'roles'];

export const installationArguments = [...programs, ...requirements];

/** Which Ansible runs an operation, and with what. A node's `playbook_venv` brings that node's. */
export function installationOf(site: Site, context: MappingContext): ExpressionMap {
  const own = mapOf(installationArguments.map((name) => [name, argumentOf(site, name).value]));
  const shared = providerOf(
    [own.ansible_playbook_executable_path ?? null, own.ansible_external_venv ?? null],
    context,
  );
  if (!shared) return own;
  const sharedValue = (name: string): Expression => member(shared.properties, name) ?? null;
  const lists = mapOf(
    requirements.map((name) => [name, joined(sharedValue(name), own[name] ?? null)]),
  );

  // That attribute is a path on the machine that installed, and another may be the one to uninstall.
  const isThatVenv = attributeRead(own.ansible_external_venv ?? null)?.name === 'playbook_venv';
  if (!isThatVenv) return { ...own, ...lists };
  const isNamed = !isEmpty(own.ansible_playbook_executable_path ?? null);
  const inherited = isNamed ? ['ansible_external_venv'] : programs;
  return { ...own, ...lists, ...mapOf(inherited.map((name) => [name, sharedValue(name)])) };
}

function providerOf(paths: Expression, context: MappingContext): Instance | undefined {
  return termsOf(paths)
    .flatMap((term) => (term instanceof Call && attributeRead(term)) || [])
    .filter(({ name }) => name === 'playbook_venv')
    .map(({ of }) => context.instanceAt(of))
    .find(({ hierarchy }) => hierarchy.includes('cloudify.nodes.ansible.Ansible'));
}

/** Lists within a list count as their items. */
function joined(first: Expression, second: Expression): Expression {
  return [first, second]
    .filter((list) => !isEmpty(list))
    .map(opened)
    .flatMap((list) => (isExpressionList(list) ? list : [list]));
}
