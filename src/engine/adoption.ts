import { formatAddress } from '../model/address.js';
import { diagnosticsOf, failure, TopoplanError, type Diagnostic } from '../model/diagnostic.js';
import type { ResourceObject } from '../model/driver.js';
import type { Outcome } from '../model/event.js';
import { referencesOf } from '../model/expression.js';
import { valueAt } from '../model/path.js';
import { pythonText } from '../model/python-text.js';
import { providerSourceOf, type Desired, type Resource } from '../model/resource.js';
import { conceal, reveal } from '../model/secret.js';
import type { StoredResource } from '../model/state.js';
import { isMap, mapOf, type Value, type ValueMap } from '../model/value.js';
import { concealedLike, type Importer } from './importing.js';
import { requireUnclaimed } from './likeness.js';
import { propose, type Case } from './proposal.js';
import { about, laneOf, type Run } from './run.js';
import { withUnreadable } from './unreadable.js';
import { walk } from './walk.js';

/** What is known of a resource that Cloudify has made. */
export interface Heritage {
  /** What the user says to import it by. */
  readonly id: string | undefined;
  /** Its instance's runtime properties, with nothing concealed. */
  readonly properties: ValueMap;
  /** Those that its driver may store, with all that is secret by now concealed. */
  concealed(): ValueMap;
  /** Why it cannot be adopted. */
  readonly obstacle: Diagnostic | undefined;
}

/**
 * Reads into the importer's ledger each resource that has a heritage, after its dependencies, and
 * gives the problems. What depends on one that fails is not tried. It changes nothing.
 */
export async function adoptAll(
  run: Run,
  importer: Importer,
  { resources }: Desired,
  heritages: ReadonlyMap<string, Heritage>,
): Promise<Diagnostic[]> {
  const problems: Diagnostic[] = [];
  const visit = async (resource: Resource): Promise<Outcome> => {
    const heritage = heritages.get(formatAddress(resource.address));
    if (!heritage) return 'done';
    try {
      if (heritage.obstacle) throw new TopoplanError([heritage.obstacle]);
      const it = await importer.caseOf(amongAdopted(resource, heritages));
      const adopt = resource.address.mode === 'data' ? adoptAnswer : adoptObject;
      importer.ledger.put(await adopt(it, heritage, importer, run));
      return 'done';
    } catch (thrown) {
      if (!(thrown instanceof TopoplanError)) throw thrown;
      problems.push(...diagnosticsOf(thrown).map((found) => about(resource, found)));
      return 'failed';
    }
  };
  await walk({
    vertices: [...resources.values()],
    needs: ({ dependencies }) => dependencies.flatMap((it) => resources.get(it) ?? []),
    lane: ({ connection, address }) => laneOf(run, connection.driver, address),
    stop: run.stop,
    visit,
  });
  if (run.stop.aborted) throw failure('cancelled', 'It was interrupted. Nothing is stored.');
  return problems;
}

/** It may come after a resource that is left out, but cannot be made from one. */
function amongAdopted(resource: Resource, heritages: ReadonlyMap<string, Heritage>): Resource {
  const read = referencesOf([resource.inputs, resource.connection.settings]);
  const absent = read.find(({ address }) => !heritages.has(address));
  if (absent) {
    throw failure('missing-dependency', `It reads ${absent.address}, which is not adopted.`);
  }
  return { ...resource, dependencies: resource.dependencies.filter((it) => heritages.has(it)) };
}

/** A pinned look-up gets Cloudify's answer, as if that were the answer to its own question. */
async function adoptAnswer(
  it: Case,
  heritage: Heritage,
  importer: Importer,
): Promise<StoredResource> {
  const { resource, subject, link, inputs } = it;
  if (!resource.isPinned || !resource.importId)
    return importer.recordOf(it, await importer.lookUp(it));
  const question = await importIdOf(it, heritage);
  if (!isMap(question)) {
    throw failure('no-import-id', 'Its runtime properties do not tell what Cloudify had found.');
  }
  const answer = await importer.lookUp({
    ...it,
    inputs: await link.driver.validate(subject, question, []),
  });
  return importer.recordOf(it, { ...answer, inputs });
}

async function adoptObject(
  it: Case,
  heritage: Heritage,
  importer: Importer,
  run: Run,
): Promise<StoredResource> {
  const found = importer.recordOf(it, await find(it, heritage));
  // Of two that are read at once, each must see the other.
  importer.ledger.put(found);
  await requireUnclaimed(run, it.link, importer.ledger, found);
  const { object: planned } = await propose(it, found.object);
  const isProviders = providerSourceOf(it.resource.connection.driver) !== undefined;
  const record = isProviders
    ? importer.recordOf(it, await withUnreadable(it, { ...found.object, inputs: planned.inputs }))
    : found;
  return concealedLike(record, planned);
}

async function find(it: Case, heritage: Heritage): Promise<ResourceObject> {
  const { subject, link, inputs } = it;
  const session = await link.open();
  const given = heritage.id ?? (await importIdOf(it, heritage));
  const { id = null, ...secrets }: ValueMap = isMap(given) ? given : { id: given };
  if (id !== null && id !== '') {
    const object = await session.import(subject, pythonText(id));
    const kept = Object.entries(secrets).filter(([, value]) => value !== null);
    const concealed = mapOf(kept.map(([name, value]) => [name, conceal(value)]));
    return { ...object, value: { ...object.value, ...concealed } };
  }
  if (session.adopt) return session.adopt(subject, inputs, heritage.concealed());
  throw failure('no-import-id', 'Its runtime properties give no id to import it by.', {
    hint: `Pass --id '${subject.address}=ID', or --skip it to have the next apply create it.`,
  });
}

async function importIdOf(
  { resource, subject, link, inputs }: Case,
  { properties }: Heritage,
): Promise<Value> {
  const id = await resource.importId?.({
    property: (...path) => valueAt(properties, path) ?? null,
    inputs: reveal(inputs).value,
    lookUp: async (type, given) => {
      const source = { ...subject, mode: 'data', type } as const;
      const question = await link.driver.validate(source, given, []);
      return reveal((await (await link.open()).lookUp(source, question)).value).value;
    },
  });
  return id ?? null;
}
