import { filterInstances } from '../catalog/instance-filter.js';
import { fullOperationName, requested } from '../catalog/requested-operation.js';
import { formatAddress, formatInstance } from '../model/address.js';
import { failure } from '../model/diagnostic.js';
import type { Resource } from '../model/resource.js';
import { mapOf } from '../model/value.js';
import type { ApplyResult, ApprovalOptions } from './apply.js';
import { compileInstalled, doDayTwo, planDayTwo, withErrands, type DayTwo } from './day-two.js';
import { readInputs } from './inputs.js';
import type { BlueprintOptions, DayTwoOptions } from './options.js';
import type { PlanResult } from './plan-result.js';
import { prepare, type Planning, type Prepared } from './planning.js';

export interface PlanRunOptions extends DayTwoOptions {
  /** Its full name, or as much of the end as tells it from the others. */
  readonly operation: string;
  /** An instance must match one name in each of these three lists that has any. */
  readonly node?: readonly string[];
  readonly instance?: readonly string[];
  readonly type?: readonly string[];
  /** Further inputs of the operation, given as `inputs` are. */
  readonly kwargs?: BlueprintOptions['inputs'];
  /** Whether they may replace inputs that the operation has. */
  readonly allowKwargsOverride?: boolean;
  /** Whether an instance waits for those that it depends on. */
  readonly runByDependencyOrder?: boolean;
}

export interface RunOptions extends PlanRunOptions, ApprovalOptions {}

/** Runs one operation on each selected instance that implements it, and changes nothing else. */
export function run(options: RunOptions): Promise<ApplyResult> {
  return doDayTwo(options, running(options));
}

/** Shows what `run` would run, and where. */
export function planRun(options: PlanRunOptions): Promise<PlanResult> {
  return planDayTwo(options, running(options));
}

function running(options: PlanRunOptions): DayTwo {
  return {
    purpose: `run ${options.operation}`,
    workflow: { name: 'execute_operation', ignoresFailure: false },
    prepare: (planning) => prepareRun(planning, options),
  };
}

async function prepareRun(planning: Planning, options: PlanRunOptions): Promise<Prepared> {
  const { operation, allowKwargsOverride = false } = options;
  const given = await readInputs(planning.command, options.kwargs ?? []);
  const kwargs = mapOf(given.map(({ name, value }) => [name, value]));
  const found = await compileInstalled(planning, options);
  if (found.compiled.workflows.includes(operation)) {
    throw failure('unsupported-workflow', `The custom workflow "${operation}" is not supported.`, {
      hint: 'Bind its script to an operation of a node, and run that.',
    });
  }
  const members = found.compiled.members();
  const all = [...members.values()].map(({ instance }) => instance);
  const selected = filterInstances(all, options);
  const fullName = fullOperationName(selected, operation);
  const errands: Resource[] = [];
  for (const instance of selected) {
    const scheduled = await requested(instance, fullName, kwargs, allowKwargsOverride);
    const member = members.get(formatInstance(instance.address));
    if (scheduled && member) errands.push(member.errand([scheduled]));
  }

  const addresses = new Set(errands.map(({ address }) => formatAddress(address)));
  const prepared = await prepare(
    planning,
    'converge',
    { ...options, focus: (address) => addresses.has(formatAddress(address)) },
    async () => withErrands(planning, found, errands),
  );
  return options.runByDependencyOrder ? prepared : unordered(prepared);
}

function unordered(prepared: Prepared): Prepared {
  const resources = new Map(
    [...prepared.desired.resources].map(([key, it]) => [key, { ...it, dependencies: [] }]),
  );
  return { ...prepared, desired: { ...prepared.desired, resources } };
}
