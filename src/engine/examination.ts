import { formatAddress } from '../model/address.js';
import { diagnosticsOf, failure, TopoplanError, type Diagnostic } from '../model/diagnostic.js';
import type { Examined, StepContext } from '../model/driver.js';
import { evaluate } from '../model/evaluation.js';
import { Ledger } from '../model/ledger.js';
import type { Desired, Resource } from '../model/resource.js';
import type { State } from '../model/state.js';
import { applyMoves } from './moves.js';
import { about, driverOf, laneOf, subjectOf, type Run } from './run.js';
import { storedScope } from './scope.js';
import { waitContext } from './side-effect.js';
import { walk, type Idle } from './walk.js';

/**
 * Runs errands that only look, such as `check_status`, on the resources that exist. Nothing that
 * they write is kept, so this needs no lock. Gives the results by address.
 */
export async function examine(
  run: Run,
  { state, desired }: { readonly state: State; readonly desired: Desired },
  errands: readonly Resource[],
): Promise<Map<string, Examined[]>> {
  const { resources } = applyMoves(state.resources, desired, new Map());
  const ledger = new Ledger({ ...state, resources });
  const scope = storedScope(run, ledger);
  const results = new Map<string, Examined[]>();
  const problems: Diagnostic[] = [];

  const examineOne = async (errand: Resource, idle: Idle): Promise<void> => {
    const subject = subjectOf(run, errand);
    const stored = ledger.current(subject.address);
    if (!stored) return;
    const context: StepContext = {
      ...waitContext(run, subject, idle),
      signal: run.abort,
      checkpoint: async () => {},
      amend: async () => {},
      records: () => ledger.resources,
      peers: () => resources.map(({ object }) => object),
      evaluate: (expression) => {
        const value = evaluate(expression, scope);
        run.redactor.learn(value);
        return value;
      },
    };
    const driver = driverOf(run, errand.connection.driver);
    const found = (await driver.examine?.(stored.object, errand.late, context)) ?? [];
    const placed = found.map((it) => ({
      ...it,
      diagnostics: it.diagnostics.map((diagnostic) => about(errand, diagnostic)),
    }));
    results.set(formatAddress(errand.address), placed);
  };
  await walk({
    vertices: errands,
    needs: () => [],
    lane: ({ connection, address }) => laneOf(run, connection.driver, address),
    stop: run.stop,
    visit: async (errand, idle) => {
      await examineOne(errand, idle).catch((thrown: unknown) =>
        problems.push(...diagnosticsOf(thrown).map((found) => about(errand, found))),
      );
      return 'done' as const;
    },
  });
  if (run.stop.aborted) throw failure('interrupted', 'The checks were interrupted.');
  if (problems.length > 0) throw new TopoplanError(problems);
  return results;
}
