import { error, type Diagnostic } from '../../model/diagnostic.js';
import { fold } from '../../model/evaluation.js';
import { isExpressionMap, type Expression } from '../../model/expression.js';
import type { Instance, Operation, Operations, Relationship } from '../../model/topology.js';
import { member } from '../../model/value.js';

const ownTask =
  /^(?:cloudify_types\.(?:component|blueprint|shared_resource)|cloudify_deployment_proxy\.tasks)\.(\w+)$/;

/** `execute_start`, for one of the tasks that composition stands in for. */
function taskOf(operation: Operation | undefined): string | undefined {
  const it = operation?.implementation;
  return it?.kind === 'plugin' ? ownTask.exec(it.task)?.[1] : undefined;
}

/** Whether composition stands in for a task, whatever its inputs are. */
export function isCompositionTask(task: string): boolean {
  return ownTask.test(task) && !task.endsWith('.execute_workflow');
}

function lifecycleOperation({ operations }: Instance, name: string): Operation | undefined {
  return operations.get(`cloudify.interfaces.lifecycle.${name}`);
}

/** A property, unless the task that reads it has an input of that name. */
export function settingOf(instance: Instance, name: string, operationName: string): Expression {
  const operation = lifecycleOperation(instance, operationName);
  const input = operation && taskOf(operation) ? member(operation.inputs, name) : undefined;
  return input ?? member(instance.properties, name) ?? null;
}

/** What is inside a Component is installed and uninstalled, and nothing else is done with it. */
export function workflowRefusals(instance: Instance): Diagnostic[] {
  const expected = [
    ['start', 'install'],
    ['stop', 'uninstall'],
  ] as const;
  const misplaced = [...instance.operations].filter(
    ([name, operation]) =>
      taskOf(operation) === 'execute_start' && !/\.lifecycle\.(start|stop)$/.test(name),
  );
  const changed = expected.flatMap(([name, workflow]) => {
    const operation = lifecycleOperation(instance, name);
    const runs = operation && taskOf(operation) === 'execute_start' && workflowOf(operation);
    return runs === workflow ? [] : [operation?.locate ?? instance.locate];
  });
  const message =
    'A Component that does other than install at start and uninstall at stop is not supported.';
  const hint = 'Leave start and stop as they are, and bind scripts to poststart and prestop.';
  return [...changed, ...misplaced.map(([, { locate }]) => locate)].map((locate) =>
    error('unsupported-operation', message, { ...locate(), hint }),
  );
}

function workflowOf({ inputs }: Operation): Expression {
  return fold(member(inputs, 'workflow_id') ?? null);
}

export function withoutOwnTasks(operations: Operations): Operations {
  return new Map([...operations].filter(([, operation]) => taskOf(operation) === undefined));
}

/** A relationship to a SharedResource, with each workflow that it would run dropped or refused. */
export function withoutWorkflows(relationship: Relationship): Relationship {
  const { targetOperations } = relationship;
  const runsOne = (operation: Operation): boolean => taskOf(operation) === 'execute_workflow';
  if (![...targetOperations.values()].some(runsOne)) return relationship;
  const kept = [...targetOperations].flatMap(([name, operation]): [string, Operation][] => {
    if (!runsOne(operation)) return [[name, operation]];
    return meansNothing(operation) ? [] : [[name, { ...operation, refusal: [refusal(operation)] }]];
  });
  return { ...relationship, targetOperations: new Map(kept) };
}

/** A shared deployment is installed already, and to install it again does nothing. */
function meansNothing(operation: Operation): boolean {
  const workflow = workflowOf(operation);
  const parameters = fold(member(operation.inputs, 'parameters') ?? {});
  const isPlain = isExpressionMap(parameters) && Object.keys(parameters).length === 0;
  return workflow === null || workflow === '' || (workflow === 'install' && isPlain);
}

function refusal({ locate }: Operation): Diagnostic {
  return error('unsupported-operation', 'A workflow on a SharedResource is not supported.', {
    ...locate(),
    hint: 'Use cloudify.relationships.depends_on, and "topoplan run" in that deployment.',
  });
}
