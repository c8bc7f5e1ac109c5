import { diagnosticsOf, warning } from '../model/diagnostic.js';
import type { Driver, ResourceObject, Subject } from '../model/driver.js';
import { sameValue } from '../model/equality.js';
import { referencesOf } from '../model/expression.js';
import { keepPrior } from '../model/ignored-changes.js';
import type { Ledger } from '../model/ledger.js';
import type { Drift } from '../model/plan.js';
import type { Resource } from '../model/resource.js';
import { concealAt, isNull, reveal } from '../model/secret.js';
import { objectKey, type StoredConnection, type StoredResource } from '../model/state.js';
import {
  childrenOf,
  isList,
  isMap,
  mapOf,
  member,
  type Value,
  type ValueMap,
} from '../model/value.js';
import { conflictingSettings, type Connections, type Link } from './connections.js';
import { subjectOf, type Run } from './run.js';
import { storedScope } from './scope.js';
import { concealEchoes, keepSecrets } from './secrecy.js';

export interface Refreshed {
  /** Null when the resource is gone. */
  readonly prior: StoredResource | null;
  /** The settings by which the blueprint now names another place than the one where it lives. */
  readonly relocatedBy: readonly string[];
}

interface Found {
  readonly link: Link;
  readonly upgraded: ResourceObject;
  readonly object: ResourceObject | null;
  readonly relocatedBy: readonly string[];
}

/** Brings the resources in a ledger up to date with the world, and notes how they had drifted. */
export class Refresher {
  /** By `objectKey`. */
  readonly drift = new Map<string, Drift>();
  /** The objects that were read from the world. */
  readonly readKeys = new Set<string>();
  readonly #results = new Map<string, Promise<Refreshed>>();
  readonly #run: Run;
  readonly #connections: Connections;
  readonly #ledger: Ledger;
  readonly #mustRead: (key: string) => boolean;
  readonly #found: ReadonlyMap<string, ValueMap> | undefined;

  constructor(
    run: Run,
    links: Connections,
    ledger: Ledger,
    mustRead: (key: string) => boolean,
    found?: ReadonlyMap<string, ValueMap>,
  ) {
    this.#found = found;
    this.#run = run;
    this.#connections = links;
    this.#ledger = ledger;
    this.#mustRead = mustRead;
  }

  /** `declared` is the blueprint's link for the resource, if there is one and it is known. */
  refresh(stored: StoredResource, declared?: Link, resource?: Resource): Promise<Refreshed> {
    const refreshed =
      this.#results.get(objectKey(stored)) ?? this.#refresh(stored, declared, resource);
    this.#results.set(objectKey(stored), refreshed);
    return refreshed;
  }

  /** Conceals both sides of an object's drift where the object is now concealed. */
  concealDrift(stored: StoredResource): void {
    const drift = this.drift.get(objectKey(stored));
    if (!drift) return;
    const { value } = stored.object;
    this.drift.set(objectKey(stored), {
      ...drift,
      before: concealAt(drift.before, reveal(value).paths),
      after: value,
    });
  }

  async #refresh(stored: StoredResource, declared?: Link, resource?: Resource): Promise<Refreshed> {
    const subject = subjectOf(this.#run, resource ?? stored);
    const { link, upgraded, object, relocatedBy } = await this.#find(stored, subject, declared);
    const { address, connection } = stored;
    const ignored = resource?.lifecycle.ignoreChanges ?? [];
    const after = object && keepPrior(object.value, upgraded.value, ignored);
    if (address.mode === 'managed' && !stored.deposed && differs(link, upgraded.value, after)) {
      const drift = { before: upgraded.value, after: object?.value ?? null };
      this.drift.set(objectKey(stored), { address, driver: connection.driver, ...drift });
    }
    if (!object) {
      this.#ledger.remove(objectKey(stored));
      return { prior: null, relocatedBy: [] };
    }
    const prior = {
      ...stored,
      object,
      connection: isReachable(link.stored, stored) ? link.stored : connection,
    };
    this.#ledger.put(prior);
    return { prior, relocatedBy };
  }

  /** A resource that is read in the wrong place seems gone, so its own place has the last word. */
  async #find(stored: StoredResource, subject: Subject, declared?: Link): Promise<Found> {
    const home = (): Link =>
      this.#connections.stored(stored.connection, storedScope(this.#run, this.#ledger, stored));
    if (!declared) return this.#read(stored, subject, home());
    const isPlace = (name: string): boolean => !declared.driver.routes?.includes(name);
    const placeOf = ({ identity }: StoredConnection): Value =>
      mapOf(Object.entries(identity).filter(([name]) => isPlace(name)));
    const conflicts = conflictingSettings(stored.connection, declared.stored).filter(isPlace);
    if (conflicts.length > 0) return this.#compare(stored, subject, home, declared, conflicts);
    const isElsewhere = !sameValue(placeOf(stored.connection), placeOf(declared.stored));
    const found = await this.#read(stored, subject, declared, isElsewhere);
    if (found.object) return found;
    try {
      const link = home();
      const relocatedBy = changedSettings(link, declared);
      if (relocatedBy.length === 0) return found;
      return { ...(await this.#read(stored, subject, link, true)), relocatedBy };
    } catch (thrown) {
      if (isElsewhere) throw thrown;
      const cause = diagnosticsOf(thrown)[0]?.message ?? '';
      const message = `It seems gone, which its former provider settings cannot confirm: ${cause}`;
      subject.warn(warning('unconfirmed-absence', message));
      return found;
    }
  }

  /**
   * Two names may be one place: a profile is renamed, or a resource belongs to no region. The new
   * name is believed only if it shows the very same object, and never when it shows none.
   */
  async #compare(
    stored: StoredResource,
    subject: Subject,
    home: () => Link,
    declared: Link,
    relocatedBy: readonly string[],
  ): Promise<Found> {
    // An object that keeps its region, say, is found from anywhere, and yet is not where it should be.
    const { inputs, value } = stored.object;
    const isInherited = (name: string): boolean =>
      isNull(member(inputs, name) ?? null) &&
      sameValue(member(value, name) ?? null, member(stored.connection.identity, name) ?? null);
    const quiet = { ...subject, warn: () => {} };
    const there =
      stored.connection.driver === declared.stored.driver && !relocatedBy.some(isInherited)
        ? await this.#read(stored, quiet, declared, true).catch(() => undefined)
        : undefined;
    const shows = (expected: ResourceObject | null): boolean =>
      !!there?.object && !differs(declared, there.object.value, expected?.value ?? null);
    try {
      const here = await this.#read(stored, subject, home(), true);
      return there && shows(here.object) ? there : { ...here, relocatedBy };
    } catch (thrown) {
      if (there && shows(there.upgraded)) return there;
      throw thrown;
    }
  }

  async #read(
    stored: StoredResource,
    subject: Subject,
    link: Link,
    always = false,
  ): Promise<Found> {
    const session = await link.open();
    const guard = (object: ResourceObject): ResourceObject => {
      const guarded = concealEchoes(
        keepSecrets(object, stored.object, 'always'),
        null,
        link.settings,
      );
      this.#run.redactor.learn(guarded.value);
      return guarded;
    };
    if (stored.address.mode === 'data') {
      const object = guard(await session.lookUp(subject, stored.object.inputs));
      return { link, upgraded: object, object, relocatedBy: [] };
    }
    const isOwn = isWrittenBy(link.driver, stored);
    const upgraded = guard(await session.upgrade(subject, stored.object, isOwn));
    const key = objectKey(stored);
    if (!always && !this.#mustRead(key))
      return { link, upgraded, object: upgraded, relocatedBy: [] };
    const read = await session.read(subject, upgraded);
    this.readKeys.add(key);
    const found = stored.deposed ? undefined : this.#found?.get(subject.address);
    const object = read && guard(found ? { ...read, value: { ...read.value, ...found } } : read);
    return { link, upgraded, object, relocatedBy: [] };
  }
}

/** Whether this very version of a driver made a record. */
export function isWrittenBy({ origin }: Driver, { connection }: StoredResource): boolean {
  return connection.version === origin.version;
}

/** Whether all that a connection refers to is sure to outlive the resource. */
export function isReachable(
  connection: Pick<StoredConnection, 'settings'>,
  { dependencies }: StoredResource,
): boolean {
  return referencesOf(connection.settings).every(({ address }) =>
    Object.hasOwn(dependencies, address),
  );
}

function changedSettings(a: Link, b: Link): string[] {
  return Object.keys({ ...a.settings, ...b.settings }).filter(
    (name) => !sameValue(member(a.settings, name) ?? null, member(b.settings, name) ?? null),
  );
}

/** Many providers read back an unset value as an empty one, which is no drift. */
function differs({ driver }: Link, was: ValueMap, is: ValueMap | null): boolean {
  const steady = (value: ValueMap): ValueMap =>
    mapOf(Object.entries(value).filter(([name]) => !driver.observed?.includes(name)));
  const [before, after] = [steady(was), is && steady(is)];
  return (
    !sameValue(before, after) &&
    !sameValue(withoutEmpties(reveal(before).value), withoutEmpties(reveal(after).value))
  );
}

function withoutEmpties(value: Value): Value {
  if (isList(value)) return value.map(withoutEmpties);
  if (!isMap(value)) return value;
  const isEmpty = (item: Value): boolean =>
    item === null || item === '' || ((isList(item) || isMap(item)) && !childrenOf(item).length);
  return mapOf(
    Object.entries(value)
      .map(([key, item]) => [key, withoutEmpties(item)] as const)
      .filter(([, item]) => !isEmpty(item)),
  );
}
