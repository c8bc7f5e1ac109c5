import { failure } from '../../../model/diagnostic.js';
import type { Instance, Operations } from '../../../model/topology.js';
import type { Binder } from '../../binder.js';
import type { Mapping } from '../../mapping.js';

/** The plugin's name in implementations up to its release 2.1.6. */
const formerName = 'pkg';

/** Has a mapping stand in for the tasks that are written with the plugin's former name too. */
export function withFormerName(mapping: Mapping): [Mapping, Binder] {
  const renamed = (operations: Operations): Operations =>
    new Map(
      [...operations].map(([name, operation]) => {
        const { implementation: it } = operation;
        if (it.kind !== 'plugin' || it.plugin !== formerName) return [name, operation];
        return [name, { ...operation, implementation: { ...it, plugin: mapping.plugin } }];
      }),
    );
  const isOwn = ({ hierarchy }: Instance): boolean => mapping.describe?.(hierarchy) !== undefined;

  const map: Mapping['map'] = async (instance, context) => {
    if (!isOwn(instance)) return undefined;
    const relationships = instance.relationships.map((it) => ({
      ...it,
      sourceOperations: renamed(it.sourceOperations),
      targetOperations: renamed(it.targetOperations),
    }));
    const operations = renamed(instance.operations);
    return mapping.map({ ...instance, operations, relationships }, context);
  };
  const bind: Binder['bind'] = async ({ instance }) => {
    if (isOwn(instance)) return null;
    const message = "A task of the Azure plugin is supported only on one of that plugin's types.";
    throw failure('unsupported-operation', message);
  };
  return [
    { ...mapping, map },
    { plugin: formerName, covers: (task) => mapping.covers(task), bind },
  ];
}
