import { Connections } from '../engine/connections.js';
import { Importer, resourceToImport } from '../engine/importing.js';
import { requireRecovered } from '../engine/interruptions.js';
import { makePlan } from '../engine/plan.js';
import { formatAddress } from '../model/address.js';
import { failure, TopoplanError, warning } from '../model/diagnostic.js';
import { formatPath } from '../model/path.js';
import type { Action, Change } from '../model/plan.js';
import type { Desired } from '../model/resource.js';
import { objectKey, recordEntry, type State, type StoredResource } from '../model/state.js';
import { appendSound } from '../state/surgery.js';
import { withCommand } from './command.js';
import { withLock } from './deployment.js';
import type { BlueprintOptions, LockOptions, PlacementOptions } from './options.js';
import type { Planning } from './planning.js';
import { compileProject } from './project-blueprint.js';
import { loadProject } from './project.js';

export interface ImportResourceOptions extends BlueprintOptions, PlacementOptions, LockOptions {
  /** Of a resource in the blueprint. */
  readonly address: string;
  /** What its provider, or Kubernetes, imports it by. */
  readonly id: string;
}

export type ImportResourceResult = {
  readonly address: string;
  /** What the next plan would do with it, or null if that cannot be told now. */
  readonly next: Action | null;
  /** The properties that would have it replaced. */
  readonly replacedFor: readonly string[];
};

/** Takes an object that exists into state. It changes nothing in the world. */
export function importResource(options: ImportResourceOptions): Promise<ImportResourceResult> {
  return withCommand(options, async (command) => {
    const project = await loadProject(command, options);
    return withLock(command, project, { ...options, purpose: 'import' }, async (loaded) => {
      const connections = new Connections(command);
      const planning = { command, connections, project, loaded };
      const found = await compileProject(planning, 'converge', options);
      const { desired } = found.compiled;
      const resource = resourceToImport(desired, options.address);
      const address = formatAddress(resource.address);
      requireRecovered(command, loaded.state);
      if (loaded.state.pending.some((it) => formatAddress(it.resource.address) === address)) {
        const hint = 'The next apply settles it, by reading the object.';
        throw failure('address-taken', 'An operation on it is pending.', { address, hint });
      }
      const { placements, compiled } = found;
      const decisions = { ...loaded.state.decisions, ...compiled.decisions, placements };
      const { state } = await loaded.record(async (journal) => {
        const before = journal.ledger.toState();
        const importer = new Importer(command, connections, desired, before, journal.revision);
        const put = await importer.records(resource, options.id);
        const entry = recordEntry({ put: [...put, ...rejoined(before, put)] });
        await appendSound(journal, [{ kind: 'decisions', decisions }, entry]);
      });
      const change = await foresee(planning, desired, state, address);
      const replacedFor = change?.replacePaths.map(formatPath) ?? [];
      return { address, next: change?.action ?? null, replacedFor };
    });
  });
}

/** What was made against a forgotten object would otherwise take its import for a replacement. */
function rejoined({ resources }: State, imported: readonly StoredResource[]): StoredResource[] {
  const keys = new Set([...resources, ...imported].map(objectKey));
  const borns = new Map(imported.map(({ address, born }) => [formatAddress(address), born]));
  return resources.flatMap((resource) => {
    const found = Object.entries(resource.dependencies).flatMap(([address, was]) => {
      const born = borns.get(address);
      return born === undefined || keys.has(`${address}#${was}`) ? [] : [[address, born] as const];
    });
    const dependencies = { ...resource.dependencies, ...Object.fromEntries(found) };
    return found.length === 0 ? [] : [{ ...resource, dependencies }];
  });
}

/** The import stands even if no plan can be made. */
async function foresee(
  { command, connections }: Planning,
  desired: Desired,
  state: State,
  address: string,
): Promise<Change | undefined> {
  const filters = { target: [address], exclude: [], replace: [] };
  try {
    const request = { ...filters, goal: 'converge', desired, state, refresh: true } as const;
    const { changes } = await makePlan(command, connections, request);
    return changes.find((it) => formatAddress(it.address) === address && !it.prior?.deposed);
  } catch (thrown) {
    if (!(thrown instanceof TopoplanError)) throw thrown;
    const message = `It is imported, but a plan for it fails. ${thrown.message}`;
    command.report([warning('plan-fails', message, { address })]);
    return undefined;
  }
}
