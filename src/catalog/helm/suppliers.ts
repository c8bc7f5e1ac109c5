import { failure } from '../../model/diagnostic.js';
import type { Expression, ExpressionMap } from '../../model/expression.js';
import type { Instance } from '../../model/topology.js';
import type { MappingContext } from '../mapping.js';
import { bindingsOf, type Binding } from '../mapping/bindings.js';
import { oncePerLowering } from '../mapping/once.js';
import { filledMembers, partAt, peek } from '../written/preview.js';
import { earlyBoolean, inside, propertyOf } from '../written/written.js';
import { flagsIn, type Flag } from './flags.js';
import { withLoginConcealed } from './logins.js';
import { defaultSource } from './types.js';

export const plugin = 'helm';

export interface Repository {
  readonly name: Expression;
  readonly url: Expression;
  readonly flags: readonly Flag[];
}

function bindingTo(instance: Instance, task: string): Binding | undefined {
  return bindingsOf(instance, plugin).find((binding) => binding.task === task);
}

function isOfType(instance: Instance, type: string, task: string): boolean {
  return (
    instance.hierarchy.includes(`cloudify.nodes.helm.${type}`) ||
    bindingTo(instance, task) !== undefined
  );
}

const isBinary = (instance: Instance): boolean => isOfType(instance, 'Binary', 'install_binary');
const isRepo = (instance: Instance): boolean => isOfType(instance, 'Repo', 'add_repo');

function targetsOf({ relationships }: Instance, context: MappingContext): Instance[] {
  return relationships.map(({ target }) => context.instanceAt(target));
}

export function executablePathOf(instance: Instance): Expression {
  return partAt(instance.properties, 'helm_config', 'executable_path');
}

/** The driver's `helm` input: from the release's Binary, or its Repo's, or else its own settings. */
export function programOf(release: Instance, context: MappingContext): ExpressionMap {
  const near = targetsOf(release, context);
  const binary = [...near, ...near.filter(isRepo).flatMap((it) => targetsOf(it, context))].find(
    isBinary,
  );
  const own = filledMembers({ path: executablePathOf(release) });
  if (!binary) return own;
  const source = propertyOf(binary, 'installation_source').value;
  const isExisting = earlyBoolean(propertyOf(binary, 'use_existing_resource')) === true;
  const isChosen = !isExisting && source !== defaultSource;
  return {
    ...own,
    ...filledMembers({
      path: executablePathOf(binary),
      source: isChosen ? withLoginConcealed(source) : null,
    }),
  };
}

export function repositoryIn(repo: Instance): Repository {
  const config = propertyOf(repo, 'resource_config');
  const added = bindingTo(repo, 'add_repo');
  return {
    name: partAt(config.value, 'name'),
    url: withLoginConcealed(partAt(config.value, 'repo_url')),
    flags: flagsIn(inside(config, 'flags'), ...(added ? [inside(added.inputs, 'flags')] : [])),
  };
}

const reposOnce = oncePerLowering<Instance[]>();

/**
 * The Repo that a release's chart is in: one that it is related to, or else any of that name.
 * Where either name is late, only a relationship can tell.
 */
export function repositoryFor(
  release: Instance,
  prefix: string | undefined,
  context: MappingContext,
): Repository | undefined {
  const nameOf = (repo: Instance) => peek(partAt(repo.properties, 'resource_config', 'name'));
  const isNamed = (repo: Instance): boolean => nameOf(repo) === prefix;
  const isNear = ({ cluster }: Instance): boolean =>
    !cluster || !release.cluster || cluster.id === release.cluster.id;
  const related = targetsOf(release, context).filter(isRepo);
  const all = reposOnce(context, plugin, () => context.instances.filter(isRepo));
  const [repo, ...others] =
    [
      related.filter(isNamed),
      all.filter((it) => isNear(it) && isNamed(it)),
      related.filter((it) => prefix === undefined || typeof nameOf(it) !== 'string'),
    ].find((found) => found.length > 0) ?? [];
  const rival = others.find(({ address }) => address.node !== repo?.address.node);
  if (repo && rival) {
    const message = `This chart could be in "${repo.address.node}" or in "${rival.address.node}".`;
    const hint = 'Give the release a relationship to one Repo.';
    throw failure('ambiguous-repository', message, {
      ...release.locate(['properties', 'resource_config', 'chart']),
      hint,
    });
  }
  return repo && repositoryIn(repo);
}
