import type { Sections } from '../imports/sections.js';
import { readInput } from '../inputs/declaration.js';
import type { DataTypes } from '../types/data-types.js';
import type { Implementations } from './implementations.js';
import { mappingOf } from './scripts.js';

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
