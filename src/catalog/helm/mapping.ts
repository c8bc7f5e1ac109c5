import type { Expression } from '../../model/expression.js';
import type { Instance } from '../../model/topology.js';
import type { Mapped, Mapping, MappingContext } from '../mapping.js';
import { givenAttribute } from '../mapping/attributes.js';
import {
  bindingsOf,
  creationIn,
  functionOf,
  refuseRelationshipTasks,
  requireDeletion,
  requireUsualBindings,
  type Roles,
} from '../mapping/bindings.js';
import { isEmpty, partAt } from '../written/preview.js';
import { earlyBoolean, propertyOf, requireKeys } from '../written/written.js';
import { releaseAttributes } from './attributes.js';
import { credentialsInUrls } from './logins.js';
import { releaseOf } from './release.js';
import { executablePathOf, plugin, repositoryIn } from './suppliers.js';

const roles: Roles = {
  create: /^(install_binary|add_repo|install_release)$/,
  delete: /^(uninstall_binary|remove_repo|uninstall_release)$/,
};

/** What `run_on_host` does, which is to tell a node of its Binary. */
const injection = 'inject_env_properties';

/** Every plan reads each release, which is all that the checking tasks do. */
const checks = new Set([
  'check_status_binary',
  'repo_list',
  'repo_check_drift',
  'check_release_status',
  'check_release_drift',
]);

export const helmMapping: Mapping = {
  plugin,
  covers(task) {
    const name = functionOf(task);
    return (
      roles.create.test(name) || roles.delete.test(name) || checks.has(name) || name === injection
    );
  },
  map: mapInstance,
};

async function mapInstance(
  instance: Instance,
  context: MappingContext,
): Promise<Mapped | undefined> {
  const bindings = bindingsOf(instance, plugin).filter(({ task }) => helmMapping.covers(task));
  const creation = creationIn(bindings, roles);
  if (!creation) return undefined;
  const { name: standsFor, task } = creation;
  requireUsualBindings(bindings, creation, roles, task === 'install_binary' ? [] : ['flags']);
  refuseRelationshipTasks(instance, plugin, injection);

  if (task === 'install_binary') {
    const path = executablePathOf(instance);
    return {
      ...supplier(standsFor, 'executable_path', isEmpty(path) ? 'helm' : path),
      credentials: credentialsInUrls(propertyOf(instance, 'installation_source').value),
    };
  }
  if (task === 'add_repo') {
    requireKeys(propertyOf(instance, 'resource_config'), ['name', 'repo_url', 'flags']);
    const { name, url } = repositoryIn(instance);
    const credentials = credentialsInUrls(url);
    return { ...supplier(standsFor, 'list_output', [{ name, url }]), credentials };
  }
  const isExternal = earlyBoolean(propertyOf(instance, 'use_external_resource')) === true;
  if (!isExternal) requireDeletion(instance, bindings, roles);
  const release = await releaseOf(instance, creation, isExternal, context);
  const { inputs } = release;
  const credentials = credentialsInUrls(
    partAt(inputs, 'chart'),
    partAt(inputs, 'repository', 'url'),
  );
  return { standsFor, resources: [release], attributes: releaseAttributes(instance), credentials };
}

/** A node that only supplies releases with settings, and has one attribute. */
function supplier(standsFor: Mapped['standsFor'], name: string, value: Expression): Mapped {
  return { standsFor, resources: [], attributes: new Map([[name, givenAttribute(value)]]) };
}
