import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from 'vitest';
import { createKubernetesDriver } from '../../../src/drivers/kubernetes/driver.js';
import type { ReleaseOptions } from '../../../src/drivers/kubernetes/helm/options.js';
import { concealEchoes, keepSecrets } from '../../../src/engine/secrecy.js';
import { hasErrors, TopoplanError, type Diagnostic } from '../../../src/model/diagnostic.js';
import type {
  Applied,
  Driver,
  PlanRequest,
  ResourceObject,
  Session,
  StepContext,
  Subject,
} from '../../../src/model/driver.js';
import { sameValue } from '../../../src/model/equality.js';
import { releaseType } from '../../../src/model/kubernetes.js';
import { mapMembers, type ValueMap } from '../../../src/model/value.js';
import type { Cluster } from '../../support/clusters.js';
import { childrenOfRelease } from '../../../src/drivers/kubernetes/helm/children.js';
import { blankChange } from '../../../src/engine/change.js';
import type { ChildChange } from '../../../src/model/plan.js';
import { helm } from '../../support/programs.js';

export const never = new AbortController().signal;

/** Gives new folders, which go when the file's tests end. */
export function useFolders(): () => string {
  const made: string[] = [];
  afterAll(() => made.forEach((folder) => rmSync(folder, { recursive: true, force: true })));
  return () => {
    const folder = mkdtempSync(join(tmpdir(), 'helm-test-'));
    made.push(folder);
    return folder;
  };
}

export function chartTexts(
  files: Record<string, string>,
  version = '1.0.0',
): Record<string, string> {
  return { 'Chart.yaml': `apiVersion: v2\nname: app\nversion: ${version}\n`, ...files };
}

/** The inputs of a release of a local chart with these templates. */
export function local(name: string, files: Record<string, string>, more: ValueMap = {}): ValueMap {
  const encoded = mapMembers(chartTexts(files), (text) => Buffer.from(text).toString('base64'));
  return { name, chart: 'app', chart_files: encoded, ...more };
}

export function configMap(suffix: string, data: string, metadata = ''): string {
  const name = `name: "{{ .Release.Name }}${suffix}"`;
  return `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  ${name}\n  ${metadata}\ndata:\n  ${data}\n`;
}

export const definition = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.test}
spec:
  group: example.test
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
`;

/** One release, driven as the engine drives it. Each call is a command with a driver of its own. */
export class Release {
  state: ResourceObject | null = null;
  warnings: Diagnostic[] = [];
  idled = 0;
  options: ReleaseOptions;
  readonly subject: Subject = {
    address: 'helm_release.app',
    mode: 'managed',
    type: releaseType,
    warn: (found) => this.warnings.push(found),
  };
  readonly context: StepContext = {
    signal: never,
    log: () => {},
    idle: () => (this.idled++, never),
    checkpoint: async () => {},
    evaluate: () => null,
    peers: () => [],
    amend: async () => {},
  };
  readonly #cluster: Cluster;

  constructor(cluster: Cluster, folder: string, options: Partial<ReleaseOptions> = {}) {
    this.#cluster = cluster;
    const folders = { workingDirectory: folder, cacheDirectory: join(folder, 'cache') };
    const environment = { PATH: dirname(helm), HOME: folder };
    this.options = { ...folders, environment, offline: true, abort: never, ...options };
  }

  async command<T>(work: (session: Session, driver: Driver) => Promise<T>): Promise<T> {
    const driver = createKubernetesDriver({ ...this.options, owner: 'test' });
    try {
      const session = await driver.open({ kubeconfig: this.#cluster.kubeconfig }, () => {});
      return await work(session, driver);
    } finally {
      await driver.close();
    }
  }

  read(): Promise<ResourceObject | null> {
    return this.command((session) => this.#refresh(session));
  }

  plan(given: ValueMap, more: Partial<PlanRequest> = {}) {
    return this.command(async (session, driver) => {
      const request = { prior: await this.#refresh(session), ignoreChanges: [], ...more };
      return this.#propose(session, {
        ...request,
        inputs: await driver.validate(this.subject, given, []),
      });
    });
  }

  /** Plans, plans again, holds the second to the first, and applies it if it is a change. */
  attempt(given: ValueMap): Promise<Applied> {
    return this.command(async (session, driver) => {
      const prior = await this.#refresh(session);
      const inputs = await driver.validate(this.subject, given, []);
      const request = { prior, inputs, ignoreChanges: [] };
      const promised = await this.#propose(session, request);
      const { object, isChange } = await this.#propose(session, request);
      const broken = driver.brokenPromises(this.subject, promised.object.value, object.value);
      if (broken.length > 0) throw new Error(`It broke its promise at ${broken.join('; ')}.`);
      const step = { prior, planned: { ...request, object }, late: {} };
      const applied = isChange
        ? await session.apply(this.subject, step, this.context)
        : { object, diagnostics: [] };
      this.state =
        applied.object && concealEchoes(keepSecrets(applied.object, object, 'unchanged'), inputs);
      return applied;
    });
  }

  async apply(given: ValueMap): Promise<ValueMap> {
    const { diagnostics } = await this.attempt(given);
    if (hasErrors(diagnostics)) throw new TopoplanError(diagnostics);
    this.warnings.push(...diagnostics);
    return this.state?.value ?? {};
  }

  destroy(): Promise<Applied> {
    const request = { prior: this.state, planned: null, late: {} };
    return this.command((session) => session.apply(this.subject, request, this.context));
  }

  async #refresh(session: Session): Promise<ResourceObject | null> {
    const found = this.state && (await session.read(this.subject, this.state));
    return found && concealEchoes(keepSecrets(found, this.state, 'always'), null);
  }

  async #propose(session: Session, request: PlanRequest) {
    const { prior, inputs } = request;
    const planned = await session.plan(this.subject, request);
    const object = concealEchoes(keepSecrets(planned.object, prior, 'unchanged'), inputs);
    const isChange = !prior || !sameValue(prior.value, object.value);
    return { ...planned, object, value: object.value, isChange };
  }
}

/** The objects that creating a release of this value would make. */
export function childrenOf(value: ValueMap): ChildChange[] {
  const instance = { node: 'app', indexes: [], slot: [] };
  const blank = blankChange(
    { mode: 'managed', type: 'helm_release', instance, part: '' },
    '',
    null,
  );
  const planned = { inputs: {}, value, memo: {}, schemaVersion: 0 };
  return childrenOfRelease({ ...blank, action: 'create', planned });
}
