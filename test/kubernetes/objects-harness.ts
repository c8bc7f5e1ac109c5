import { tmpdir } from 'node:os';
import { afterAll, beforeAll } from 'vitest';
import { createKubernetesDriver } from '../../src/drivers/kubernetes/driver.js';
import { applyPlan, type Applied } from '../../src/engine/apply.js';
import { Connections } from '../../src/engine/connections.js';
import { makePlan } from '../../src/engine/plan.js';
import type { Run } from '../../src/engine/run.js';
import { formatAddress } from '../../src/model/address.js';
import type { Diagnostic } from '../../src/model/diagnostic.js';
import type { Driver } from '../../src/model/driver.js';
import { Reference, referencesOf, type ExpressionMap } from '../../src/model/expression.js';
import { kubernetesDriver, manifestType } from '../../src/model/kubernetes.js';
import { valueAt, type Path } from '../../src/model/path.js';
import { isEffective, type Plan } from '../../src/model/plan.js';
import { Redactor } from '../../src/model/redaction.js';
import type { Desired, Resource } from '../../src/model/resource.js';
import type { Lease, StoredText } from '../../src/model/store.js';
import type { Value, ValueMap } from '../../src/model/value.js';
import { Recording } from '../../src/state/recording.js';
import { replay } from '../../src/state/replay.js';
import { startClusters, type Cluster, type Clusters } from '../support/clusters.js';

export interface Sketch {
  readonly manifest: ExpressionMap;
  /** The inputs beside the manifest. */
  readonly options?: ExpressionMap;
  readonly ignore?: readonly Path[];
  readonly after?: readonly string[];
}

export type Sketches = Readonly<Record<string, Sketch>>;

/** One real cluster for the tests of a file. */
export function useCluster(): () => Cluster {
  let started: Clusters | undefined;
  beforeAll(async () => {
    started = await startClusters(1, { controllers: true });
  });
  afterAll(() => started?.stop());
  return () => {
    const cluster = started?.clusters[0];
    if (!cluster) throw new Error('The cluster has not started.');
    return cluster;
  };
}

export function object(type: string, name: ExpressionMap[string], fields: ExpressionMap = {}) {
  const slash = type.lastIndexOf('/');
  const apiVersion = slash < 0 ? 'v1' : type.slice(0, slash);
  return { apiVersion, kind: type.slice(slash + 1), metadata: { name }, ...fields };
}

export function podTemplate(app: string, container: ExpressionMap = {}, spec: ExpressionMap = {}) {
  const containers = [{ name: 'main', image: 'web:1', ...container }];
  return { metadata: { labels: { app } }, spec: { containers, ...spec } };
}

export function workload(name: string, spec: ExpressionMap = {}, container: ExpressionMap = {}) {
  const base = { selector: { matchLabels: { app: name } }, template: podTemplate(name, container) };
  return object('apps/v1/Deployment', name, { spec: { ...base, ...spec } });
}

export function read(node: string, ...path: Path): Reference {
  return new Reference(`${manifestType}.${node}`, path, 'required');
}

export function actionsOf({ changes }: Plan): Record<string, string> {
  const effective = changes.filter(isEffective);
  return Object.fromEntries(
    effective.map(({ address, action }) => [address.instance.node, action]),
  );
}

/** How many requests about a resource in a namespace the server has answered, by `VERB` or `VERB dry`. */
export async function countRequests(
  cluster: Cluster,
  resource: string,
  work: () => Promise<unknown>,
) {
  const counts: Record<string, number> = {};
  const add = async (sign: number): Promise<void> => {
    const { body } = await cluster.request<string>('GET', '/metrics');
    for (const [, labels = '', count] of body.matchAll(
      /^apiserver_request_total\{(.*)\} (\d+)$/gm,
    )) {
      if (!labels.includes(`resource="${resource}",scope`) || labels.includes('scope="cluster"'))
        continue;
      const key = `${/verb="(\w+)"/.exec(labels)?.[1]}${labels.includes('dry_run="All"') ? ' dry' : ''}`;
      counts[key] = (counts[key] ?? 0) + sign * Number(count);
    }
  };
  await add(-1);
  await work();
  await add(1);
  return Object.fromEntries(Object.entries(counts).filter(([, count]) => count !== 0));
}

const passphrase = { description: 'The passphrase', get: () => 'passphrase' };
const never = new AbortController().signal;

/** The real engine and driver over a store in memory. Each command has a driver of its own. */
export class Deployment {
  /** Those of the last command. */
  warnings: Diagnostic[] = [];
  stored: StoredText = { revision: 0, snapshot: undefined, entries: [] };
  readonly settings: ValueMap;
  readonly #owner: string;

  constructor(cluster: Cluster, owner = 'test', token = cluster.token) {
    this.settings = { kubeconfig: cluster.kubeconfig, token };
    this.#owner = owner;
  }

  get state() {
    return replay(this.stored, passphrase).state;
  }

  valueOf(node: string, ...path: Path): Value | undefined {
    const found = this.state.resources.find(({ address }) => address.instance.node === node);
    return found && valueAt(found.object.value, path);
  }

  createDriver(): Driver {
    const folders = { workingDirectory: tmpdir(), cacheDirectory: tmpdir() };
    const rest = { environment: {}, offline: true, owner: this.#owner, abort: never };
    return createKubernetesDriver({ ...folders, ...rest });
  }

  plan(sketches: Sketches): Promise<Plan> {
    return this.#command((run, links) => this.#plan(run, links, sketches));
  }

  async actions(sketches: Sketches): Promise<Record<string, string>> {
    return actionsOf(await this.plan(sketches));
  }

  /** Plans too, unless given a plan. */
  attempt(sketches: Sketches, saved?: Plan): Promise<Applied> {
    const lease: Lease = {
      signal: never,
      load: async () => this.stored,
      append: async () => {},
      commit: async (revision, snapshot) => {
        this.stored = { revision, snapshot, entries: [] };
      },
      check: () => {},
      putRecord: async () => {},
      removeRecords: async () => {},
      release: async () => {},
    };
    const author = {
      project: 'objects',
      deployment: this.#owner,
      version: '0',
      now: () => new Date(0),
    };
    return this.#command(async (run, links) => {
      const plan = saved ?? (await this.#plan(run, links, sketches));
      const journal = await Recording.start(lease, author, replay(this.stored, passphrase));
      const applied = await applyPlan(run, links, journal, {
        plan,
        desired: this.#desire(sketches),
      });
      await journal.finish();
      return applied;
    });
  }

  async apply(sketches: Sketches): Promise<void> {
    const { problems, deferred } = await this.attempt(sketches);
    if (problems.length + deferred.length > 0)
      throw new Error(JSON.stringify([problems, deferred]));
  }

  #plan(run: Run, links: Connections, sketches: Sketches): Promise<Plan> {
    const request = { desired: this.#desire(sketches), state: this.state, refresh: true };
    return makePlan(run, links, {
      ...request,
      goal: 'converge',
      target: [],
      exclude: [],
      replace: [],
    });
  }

  async #command<T>(work: (run: Run, links: Connections) => Promise<T>): Promise<T> {
    const driver = this.createDriver();
    this.warnings = [];
    const run: Run = {
      drivers: new Map([[kubernetesDriver, driver]]),
      redactor: new Redactor(),
      parallelism: 16,
      clusterParallelism: 16,
      abort: never,
      stop: never,
      secret: () => '',
      emit: (event) => event.kind === 'diagnostic' && this.warnings.push(event.diagnostic),
    };
    return work(run, new Connections(run)).finally(() => driver.close());
  }

  #desire(sketches: Sketches): Desired {
    const connection = { driver: kubernetesDriver, name: '', settings: this.settings };
    const resources = Object.entries(sketches).map(([node, sketch]): Resource => {
      const { manifest, options, ignore = [], after = [] } = sketch;
      const earlier = [...referencesOf(manifest), ...after.map((other) => read(other))];
      return {
        address: {
          mode: 'managed',
          type: manifestType,
          part: '',
          instance: { node, indexes: [], slot: [] },
        },
        connection,
        inputs: { manifest, ...options },
        dependencies: [...new Set(earlier.map(({ address }) => address))],
        lifecycle: { ignoreChanges: ignore, createBeforeDestroy: false, renamedFrom: [] },
        locate: () => undefined,
        late: {},
        amends: [],
        replaceWith: [],
      };
    });
    const byAddress = new Map(resources.map((it) => [formatAddress(it.address), it]));
    return { resources: byAddress, connections: [], outputs: [], apps: new Map() };
  }
}
