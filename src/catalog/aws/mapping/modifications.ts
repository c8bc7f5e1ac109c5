import type { ExpressionMap } from '../../../model/expression.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { joined, translate, type FieldTable } from '../../cloud/field-table.js';

/** What the plugin sets by further calls: after the creation, and in operations bound to `task`. */
export function modifications(node: CloudNode, task: string, table: FieldTable): ExpressionMap {
  const requests = [
    // A blueprint may bind the creating task to a second operation, to give these there.
    ...node.inputsOf('create').map((inputs) => inputs.nested(`${task}_args`)),
    ...node.inputsOf(task).map((inputs) => inputs.nested('resource_config')),
  ];
  return requests.map((request) => translate(request, table)).reduce(joined, {});
}
