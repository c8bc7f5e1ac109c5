import { adoptAll } from '../engine/adoption.js';
import { Connections } from '../engine/connections.js';
import { Importer } from '../engine/importing.js';
import { evaluateOutputs } from '../engine/outputs.js';
import { storedScope } from '../engine/scope.js';
import { readInstances, type Export } from '../formats/cloudify-instances.js';
import type { SavedPlan } from '../formats/saved-plan.js';
import { formatAddress } from '../model/address.js';
import {
  diagnosticsOf,
  failure,
  hasErrors,
  TopoplanError,
  warning,
  type Diagnostic,
} from '../model/diagnostic.js';
import { formatPath } from '../model/path.js';
import type { Change } from '../model/plan.js';
import { recordEntry, type State } from '../model/state.js';
import { mapOf } from '../model/value.js';
import { appendSound } from '../state/surgery.js';
import { blankState } from './adoption/blank-state.js';
import { heritageOf } from './adoption/heritage.js';
import { credentialsIn } from './adoption/properties.js';
import { withCommand } from './command.js';
import { recordDecisions } from './composition/consumers.js';
import { readSettledState, withLock } from './deployment.js';
import type { AdoptionChoices, BlueprintOptions, LockOptions } from './options.js';
import { planResult, type PlanResult } from './plan-result.js';
import { prepare, type Planning } from './planning.js';
import { compileProject } from './project-blueprint.js';
import { loadProject } from './project.js';
import { decodeText, readLargeFile } from './text-file.js';

export interface AdoptOptions extends BlueprintOptions, LockOptions, AdoptionChoices {
  /** The node instances of one deployment, as `cfy` or the manager's REST API gives them. */
  readonly file: string;
  /** Store nothing. */
  readonly dryRun?: boolean;
}

export interface AdoptResult {
  /** Of the resources that are taken over, without look-ups. */
  readonly addresses: readonly string[];
  readonly isStored: boolean;
  /** What the next apply would do. */
  readonly plan: PlanResult;
}

/**
 * Takes over a deployment that a Cloudify Manager has made, wholly or not at all. It changes nothing
 * in the world, and runs no script.
 */
export function adopt(options: AdoptOptions): Promise<AdoptResult> {
  return withCommand(options, async (command) => {
    const project = await loadProject(command, options);
    const { file } = options;
    const text = decodeText(await readLargeFile(command.directory, file), file);
    const exported = readInstances(text, file);
    for (const { runtime_properties: properties } of exported.instances) {
      command.redactor.hide(credentialsIn(properties ?? {}));
    }
    const planning = { command, connections: new Connections(command), project };
    if (options.dryRun) {
      const loaded = await readSettledState(command, project, options);
      return resultOf(await rehearse({ ...planning, loaded }, exported, options), false);
    }
    return withLock(command, project, { ...options, purpose: 'adopt' }, async (loaded) => {
      const rehearsal = await rehearse({ ...planning, loaded }, exported, options);
      const { resources: put, outputs } = rehearsal.state;
      if (command.redactor.mustSeal) loaded.cipher.unlock();
      await loaded.record(async (journal) => {
        await recordDecisions({ ...planning, loaded }, journal, rehearsal.saved, options);
        await appendSound(journal, [recordEntry({ put }), { kind: 'outputs', outputs }]);
      });
      return resultOf(rehearsal, true);
    });
  });
}

/** The state that adopting comes to, and the plan that follows from it. */
interface Rehearsal {
  readonly state: State;
  readonly saved: SavedPlan;
}

function resultOf({ state, saved }: Rehearsal, isStored: boolean): AdoptResult {
  const managed = state.resources.filter(({ address }) => address.mode === 'managed');
  const addresses = managed.map(({ address }) => formatAddress(address)).toSorted();
  return { addresses, isStored, plan: planResult(saved) };
}

async function rehearse(
  planning: Planning,
  exported: Export,
  options: AdoptOptions,
): Promise<Rehearsal> {
  const { command, connections, project, loaded } = planning;
  // Compiling loads the drivers anew, which ends their sessions.
  const from = (state: State): Planning => ({
    command,
    project,
    connections: new Connections(command),
    loaded: { ...loaded, state },
  });
  const blank = await blankState(planning, exported, options);
  const found = await compileProject(from(blank), 'converge', options).catch((thrown: unknown) => {
    throw thrown instanceof TopoplanError
      ? new TopoplanError([...exported.problems, ...diagnosticsOf(thrown)])
      : thrown;
  });
  if (found.compilation.placement) {
    throw failure('unsupported-adoption', 'A deployment cannot be adopted onto a fleet.', {
      hint: 'Adopt it into a deployment that has no placement.',
    });
  }
  const { desired, decisions } = found.compiled;
  const { heritages, diagnostics } = heritageOf(
    found.compiled,
    exported.instances,
    options,
    command.redactor,
  );
  const known = [...exported.problems, ...diagnostics];
  if (hasErrors(known)) {
    const obstacles = [...heritages].flatMap(([address, { obstacle }]) =>
      obstacle ? [{ ...obstacle, address }] : [],
    );
    command.check([...known, ...obstacles]);
  }
  command.report(known);

  const importer = new Importer(command, connections, desired, blank, blank.revision);
  command.check(await adoptAll(command, importer, desired, heritages));
  const { ledger } = importer;
  const isAdopted = (address: string): boolean => heritages.has(address);
  const { outputs } = evaluateOutputs(desired.outputs, {}, storedScope(command, ledger), isAdopted);
  const counts = mapOf(
    Object.entries(decisions.counts).filter(([, it]) => it.over.some((own) => own !== it.count)),
  );
  const state = { ...ledger.toState(), outputs, decisions: { ...blank.decisions, counts } };
  const { saved } = await prepare(from(state), 'converge', options);
  command.report(saved.plan.changes.flatMap(replacementWarning));
  return { state, saved };
}

function replacementWarning({ action, address, replacePaths }: Change): Diagnostic[] {
  if (action !== 'replace') return [];
  const cause = replacePaths.length > 0 ? `, for ${replacePaths.map(formatPath).join(', ')}` : '';
  return [
    warning('adopted-replaced', `The next apply would replace it${cause}.`, {
      address: formatAddress(address),
      hint: 'Make the blueprint and inputs agree with what exists, or use "lifecycle: {ignore_changes: [...]}".',
    }),
  ];
}
