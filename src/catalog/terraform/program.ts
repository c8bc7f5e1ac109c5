import { failure, warning } from '../../model/diagnostic.js';
import type { Expression } from '../../model/expression.js';
import type { Instance } from '../../model/topology.js';
import type { MappingContext } from '../mapping.js';
import { bindingsOf } from '../mapping/bindings.js';
import { oncePerLowering } from '../mapping/once.js';
import { isEmpty, partAt, peek } from '../written/preview.js';
import { inside, propertyOf, type Written } from '../written/written.js';
import { defaultSource } from './data-types.js';

export const plugin = 'tf';

/** The `executable_path` of a node, or else of a `cloudify.nodes.terraform` that it is related to. */
export function executableOf(instance: Instance, context: MappingContext): Expression | undefined {
  const installers = instance.relationships
    .map(({ target }) => context.instanceAt(target))
    .filter((target) => bindingsOf(target, plugin).some(({ task }) => task === 'install'));
  return [instance, ...installers]
    .flatMap(({ properties }) => [
      partAt(properties, 'terraform_config', 'executable_path'),
      partAt(properties, 'executable_path'),
    ])
    .find((path) => !isEmpty(path));
}

const warnOnce = oncePerLowering<void>();

/** No program is installed from a blueprint's URL. Older releases have these settings at the top. */
export function checkInstallation(instance: Instance, context: MappingContext): void {
  const settings = (name: string): Written[] =>
    [inside(propertyOf(instance, 'resource_config'), name), propertyOf(instance, name)].filter(
      ({ value }) => !isEmpty(value),
    );
  const [plugins] = settings('plugins');
  if (plugins) {
    throw failure('unsupported', 'Installing Terraform providers from plugins is not supported.', {
      ...plugins.locate(),
      hint: "Remove it: providers come from the module's required_providers, by their registry or TOPOPLAN_PLUGIN_DIR.",
    });
  }
  const source = settings('installation_source').find(({ value }) => peek(value) !== defaultSource);
  if (!source || executableOf(instance, context) !== undefined) return;
  const message = 'installation_source is not downloaded. The tofu or terraform on PATH is run.';
  const hint = 'Remove it, or name a program in terraform_config.executable_path.';
  warnOnce(context, instance.address.node, () =>
    context.warn(warning('not-installed', message, { ...source.locate(), hint })),
  );
}
