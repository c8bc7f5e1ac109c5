import type { Sections } from '../imports/sections.js';
import { readInput } from '../inputs/declaration.js';
import type { DataTypes } from '../types/data-types.js';
import { readExecutor } from '../types/operations.js';
import type { Implementations, Plugin } from './implementations.js';
import { mappingOf } from './scripts.js';

export function readPlugins(sections: Sections, data: DataTypes): Map<string, Plugin> {
  const { report } = data.checking;
  const plugins = new Map<string, Plugin>();
  for (const [name, declaration] of sections.named('plugins')) {
    const isInstalled = declaration.get('install').boolean ?? true;
    if (isInstalled && !declaration.get('source').text && !declaration.get('package_name').text) {
      const message = `The plugin "${name}" has neither a source nor a package_name to install.`;
      report.error(
        'plugin-without-source',
        message,
        declaration.locate,
        'Or set "install: false".',
      );
    }
    for (const [, property] of declaration.get('properties').entries()) {
      data.typeOf(property.get('type'));
    }
    plugins.set(name, {
      name: String(declaration.path.at(-1)),
      executor: readExecutor(declaration.get('executor'), report) ?? 'central_deployment_agent',
    });
  }
  return plugins;
}

const activities = ['all', 'partial', 'none'];

/** Checks the workflows that the blueprint's own files declare, and names those that are not Cloudify's. */
export function checkWorkflows(
  sections: Sections,
  implementations: Implementations,
  data: DataTypes,
): string[] {
  const written = [...sections.named('workflows')].filter(([, { source }]) => !source.isBuiltIn);
  for (const [, workflow] of written) {
    const parameters = workflow.get('parameters');
    for (const [name, parameter] of parameters.entries()) readInput(name, parameter, data);
    const mapping = mappingOf(workflow);
    if (mapping.text !== undefined) implementations.resolve(mapping, parameters.keys());
    for (const rule of workflow.get('availability_rules').get('node_instances_active').items()) {
      if (activities.includes(rule.text ?? '')) continue;
      const message = 'node_instances_active can list all, partial and none.';
      data.checking.report.error('invalid-availability', message, rule.locate);
    }
  }
  return written
    .filter(
      ([name, workflow]) =>
        !mappingOf(workflow).text?.endsWith(`.cloudify.plugins.workflows.${name}`),
    )
    .map(([name]) => name);
}
