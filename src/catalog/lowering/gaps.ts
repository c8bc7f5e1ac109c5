import { modulePrefix } from '../../model/address.js';
import { error, warning, type Diagnostic, type Locate } from '../../model/diagnostic.js';
import { Call, termsOf, type Expression } from '../../model/expression.js';
import { pureFunctions } from '../../model/functions.js';
import type { Instance, Operation, Operations, Topology } from '../../model/topology.js';
import { operationsOf } from '../instance-operations.js';
import { installOperations } from '../sequences.js';

/** For each built-in node and relationship type, the plugins whose tasks its own operations are. */
export type TaskOwners = ReadonlyMap<string, ReadonlySet<string>>;

export interface SupportContext {
  readonly owners: TaskOwners;
  /** The names of the blueprint's own workflows. */
  readonly workflows: readonly string[];
}

/**
 * All that a topology uses and topoplan has no implementation for. It is an error if apply or
 * destroy would need it, and a warning if only an operation outside them would. A message names the
 * cause and never the node, so that an audit can count blueprints by it.
 */
export function findGaps(topology: Topology, context: SupportContext): Diagnostic[] {
  const gaps: Diagnostic[] = [];
  const expressions: Expression[] = [
    ...topology.outputs.map(({ value }) => value),
    ...topology.providers.map(({ settings }) => settings),
  ];

  for (const instance of samplesOf(topology)) {
    const found = new Map<string, Diagnostic>();
    const check = (operations: Operations, owner: Owner): void => {
      for (const [name, operation] of operations) {
        const isNeeded = installOperations.includes(name);
        if (isNeeded) expressions.push(operation.inputs);
        for (const gap of gapsOf(operation, owner, context)) {
          if (isNeeded) found.set(gap.message, gap);
          else if (isWorthAWarning(gap) && !found.has(gap.message)) {
            found.set(gap.message, { ...gap, severity: 'warning' });
          }
        }
      }
    };
    const typed = { kind: 'Node', hierarchy: instance.hierarchy, locate: instance.locate } as const;
    check(instance.operations, typed);
    for (const { hierarchy, locate, ...relationship } of instance.relationships) {
      const owner = { kind: 'Relationship', hierarchy, locate } as const;
      check(relationship.sourceOperations, owner);
      check(relationship.targetOperations, owner);
    }
    gaps.push(...found.values());
    expressions.push(instance.properties, instance.providerSettings ?? null);
  }
  return [...gaps, ...workflowGaps(context.workflows), ...functionGaps(expressions)];
}

/** A built-in type brings day-two tasks that a blueprint never asked for. To run one is refused. */
function isWorthAWarning({ code }: Diagnostic): boolean {
  return code.startsWith('unsupported') && code !== 'unsupported-type';
}

/** One instance of each node, and one with a refusal if there is any. */
function samplesOf({ instances }: Topology): Iterable<Instance> {
  const isRefused = (instance: Instance): boolean =>
    operationsOf(instance).some(([, { refusal }]) => refusal);
  const ranked = [...instances, ...instances.filter(isRefused)];
  return new Map(ranked.map((it) => [modulePrefix(it.address) + it.address.node, it])).values();
}

interface Owner {
  readonly kind: 'Node' | 'Relationship';
  readonly hierarchy: readonly string[];
  readonly locate: Locate;
}

function gapsOf(operation: Operation, owner: Owner, { owners }: SupportContext): Diagnostic[] {
  const { implementation, task, refusal, locate } = operation;
  if (refusal) return [...refusal];
  if (task || implementation.kind !== 'plugin') return [];
  const hint = 'Use a Terraform provider\'s resource, by a "provider:" import, or a script.';
  const { plugin } = implementation;
  const type = owner.hierarchy.findLast((name) => owners.has(name));
  if (type !== undefined && owner.hierarchy.some((name) => owners.get(name)?.has(plugin))) {
    const message = `${owner.kind} type ${type} is not supported.`;
    return [error('unsupported-type', message, { ...owner.locate(['type']), hint })];
  }
  const message = `The plugin task ${plugin}.${implementation.task} is not supported.`;
  return [error('unsupported-operation', message, { ...locate(), hint })];
}

/** To apply in Cloudify's usual order where a blueprint has its own would be a guess. */
function workflowGaps(workflows: readonly string[]): Diagnostic[] {
  if (workflows.length === 0) return [];
  const isNeeded = workflows.includes('install') || workflows.includes('uninstall');
  const hint = `The blueprint has its own ${workflows.join(', ')}.`;
  return [
    (isNeeded ? error : warning)('unsupported-workflow', 'A custom workflow is not supported.', {
      hint,
    }),
  ];
}

/** These ask a manager. */
function functionGaps(expressions: readonly Expression[]): Diagnostic[] {
  return termsOf(expressions).flatMap((term) => {
    if (!(term instanceof Call) || pureFunctions.has(term.name)) return [];
    if (term.name === 'attribute' || term.name === 'get_secret') return [];
    const hint = 'Pass the value in as an input.';
    return [
      error('unsupported-function', `The function ${term.name} is not supported.`, {
        ...term.locate?.(),
        hint,
      }),
    ];
  });
}
