import { applyPlan, type Applied } from '../../src/engine/apply.js';
import { Connections } from '../../src/engine/connections.js';
import { makePlan, type PlanRequest } from '../../src/engine/plan.js';
import { settlePending, type Verdict } from '../../src/engine/recovery.js';
import type { Reviewer } from '../../src/engine/review.js';
import type { Run } from '../../src/engine/run.js';
import { formatAddress, formatInstance, type InstanceAddress } from '../../src/model/address.js';
import type { Occurrence } from '../../src/model/event.js';
import { Reference, referencesOf, type ExpressionMap } from '../../src/model/expression.js';
import type { App } from '../../src/model/fleet.js';
import { isEffective, type Plan } from '../../src/model/plan.js';
import { Redactor } from '../../src/model/redaction.js';
import type { Desired, Resource } from '../../src/model/resource.js';
import type { State } from '../../src/model/state.js';
import type { Journal, Lease, StoredText } from '../../src/model/store.js';
import type { Lifecycle } from '../../src/model/topology.js';
import { Recording } from '../../src/state/recording.js';
import { replay } from '../../src/state/replay.js';
import { World } from './world.js';

/** A resource in short. Its address is `thing.NAME` or `data.thing.NAME`, and `NAME@CLUSTER` is placed. */
export interface Sketch extends Partial<Lifecycle> {
  readonly inputs?: ExpressionMap;
  readonly settings?: ExpressionMap;
  readonly after?: readonly string[];
  readonly within?: string;
  readonly isData?: boolean;
  /** Whether an `anyOf` chose its cluster. */
  readonly isChosen?: boolean;
}

export type Sketches = Readonly<Record<string, Sketch>>;

export function idOf(name: string): Reference {
  return new Reference(`thing.${name}`, ['id'], 'required');
}

function instanceOf(name: string): InstanceAddress {
  const [node = '', cluster] = name.split('@');
  return { node, ...(cluster && { cluster }), indexes: [], slot: [] };
}

/** Each placed node is an app of its own. */
function appsOf(sketches: Sketches): Map<string, App> {
  const apps = new Map<string, App>();
  for (const [name, { isChosen }] of Object.entries(sketches)) {
    const { node, cluster: id } = instanceOf(name);
    if (id === undefined) continue;
    const { clusters = [], standIns = [] } = apps.get(node) ?? {};
    const place = { kubeconfig: null, context: null, cordoned: false, labels: [], inputs: {} };
    apps.set(node, {
      name: node,
      clusters: [...clusters, { id, provider: '', name: id, ...place }],
      standIns: isChosen ? [...standIns, id] : standIns,
    });
  }
  return apps;
}

function desire(sketches: Sketches): Desired {
  const resources = Object.entries(sketches).map(([node, sketch]): Resource => {
    const instance = instanceOf(node);
    const { inputs = {}, after = [], within, isData, isChosen: _, ...lifecycle } = sketch;
    const { settings = instance.cluster ? { region: instance.cluster } : {} } = sketch;
    const replaceWith = within === undefined ? [] : [`thing.${within}`];
    const referred = referencesOf([inputs, settings]).map(({ address }) => address);
    return {
      address: {
        mode: isData ? 'data' : 'managed',
        type: 'thing',
        instance,
        part: '',
      },
      connection: { driver: 'world', name: node, settings },
      inputs,
      late: {},
      dependencies: [
        ...new Set([
          ...after.map((name) => `thing.${formatInstance(instanceOf(name))}`),
          ...referred,
          ...replaceWith,
        ]),
      ],
      replaceWith,
      amends: [],
      lifecycle: { createBeforeDestroy: false, ignoreChanges: [], renamedFrom: [], ...lifecycle },
      locate: () => undefined,
    };
  });
  return {
    resources: new Map(resources.map((it) => [formatAddress(it.address), it])),
    connections: [],
    outputs: [],
    apps: appsOf(sketches),
  };
}

/** `{ 'thing.a': 'create' }` for each change that does something. */
export function actionsOf({ changes }: Plan): Record<string, string> {
  return Object.fromEntries(
    changes.filter(isEffective).map(({ address, action }) => [formatAddress(address), action]),
  );
}

type Options = Partial<Omit<PlanRequest, 'desired' | 'state'>>;

const passphrase = { description: 'The passphrase', get: () => 'passphrase' };
const author = { project: 'test', deployment: 'default', version: '0.0.0', now: () => new Date(0) };

/** The real engine, journal and snapshot format, over a simulated world and, by default, a store in memory. */
export class Bench {
  readonly world = new World();
  readonly events: Occurrence[] = [];
  readonly secrets = new Map<string, string>();
  stored: StoredText = { revision: 0, snapshot: undefined, entries: [] };
  /** After this many more writes, the store fails for the rest of the run, as if it were killed. */
  writesLeft = Infinity;
  parallelism = 10;
  reviewer: Reviewer | undefined;
  stop = new AbortController();
  lock: () => Promise<Lease> = async () => this.#leaseInMemory();

  get state(): State {
    return replay(this.stored, passphrase).state;
  }

  plan(sketches: Sketches, options: Options = {}): Promise<Plan> {
    const run = this.#run();
    const defaults = {
      goal: 'converge',
      target: [],
      exclude: [],
      replace: [],
      refresh: true,
    } as const;
    return makePlan(run, new Connections(run), {
      ...defaults,
      ...options,
      desired: desire(sketches),
      state: this.state,
    });
  }

  async apply(sketches: Sketches, options: Options = {}): Promise<Applied> {
    return this.carryOut(await this.plan(sketches, options), sketches);
  }

  carryOut(plan: Plan, sketches: Sketches): Promise<Applied> {
    return this.#record((run, journal) =>
      applyPlan(run, new Connections(run), journal, {
        plan,
        desired: desire(sketches),
        reviewer: this.reviewer,
      }),
    );
  }

  recover(verdicts: readonly Verdict[]): Promise<void> {
    return this.#record((run, journal) =>
      settlePending(run, new Connections(run), journal, verdicts),
    );
  }

  /** The effects since the last call of this, as `create a`. */
  takeCalls(): string[] {
    return this.world.calls
      .splice(0)
      .map(
        ({ operation, address }) =>
          `${operation} ${address.replace('thing.', '').replace(/\["(.*)"]/, '@$1')}`,
      );
  }

  async #record<T>(work: (run: Run, journal: Journal) => Promise<T>): Promise<T> {
    const lease = await this.lock();
    try {
      const recording = await Recording.start(lease, author, replay(this.stored, passphrase));
      const result = await work(this.#run(), recording);
      await recording.finish();
      return result;
    } finally {
      this.stored = await lease.load();
      await lease.release();
    }
  }

  #leaseInMemory(): Lease {
    const write = async (change: Partial<StoredText>): Promise<void> => {
      if (this.writesLeft-- <= 0) throw new Error('The store is gone.');
      this.stored = { ...this.stored, ...change };
    };
    // Any entries from before are folded away before the first append.
    const journal: string[] = [];
    return {
      signal: new AbortController().signal,
      load: async () => this.stored,
      append: async (_revision, entries) => {
        await write({ entries: journal });
        journal.push(...entries);
      },
      commit: (revision, snapshot) => write({ revision, snapshot, entries: [] }),
      check: () => {},
      putRecord: async () => {},
      removeRecords: async () => {},
      release: async () => {},
    };
  }

  #run(): Run {
    return {
      drivers: new Map([['world', this.world.driver]]),
      parallelism: this.parallelism,
      clusterParallelism: this.parallelism,
      stop: this.stop.signal,
      abort: new AbortController().signal,
      redactor: new Redactor(),
      secret: (name) => this.secrets.get(name) ?? '',
      emit: (event) => void this.events.push(event),
    };
  }
}
