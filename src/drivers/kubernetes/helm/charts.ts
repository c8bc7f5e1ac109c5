import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { unlessAbsent } from '../../../model/absence.js';
import { failure, messageOf } from '../../../model/diagnostic.js';
import { sha256 } from '../../../model/digest.js';
import { replaceFile } from '../../../plugin/cache-files.js';
import { displayUrl, isLoopback } from '../../../plugin/download.js';
import { mapAt } from '../objects/fields.js';
import { chartOfArchive, chartOfFiles, digestOfFiles, type Chart } from './chart.js';
import type { Caller, Helm } from './helm.js';
import type { ReleaseOptions } from './options.js';
import { pull } from './pull.js';
import { identityOf, type Source } from './source.js';

/** The charts of one command. Each is read or pulled once, whatever the number of clusters. */
export class Charts {
  readonly #helm: Helm;
  readonly #offline: boolean;
  readonly #folder: string;
  readonly #charts = new Map<string, Promise<Chart>>();

  constructor(helm: Helm, { offline, cacheDirectory }: ReleaseOptions) {
    this.#helm = helm;
    this.#offline = offline;
    this.#folder = join(cacheDirectory, 'helm', 'charts');
  }

  /** With no source, it is the chart that the caller's inputs hold. */
  get(source: Source | undefined, caller: Caller): Promise<Chart> {
    const files = mapAt(caller.inputs, 'chart_files');
    const key = source ? identityOf(source) : digestOfFiles(files);
    const chart =
      this.#charts.get(key) ?? (source ? this.#fetch(source, caller) : chartOfFiles(files));
    this.#charts.set(key, chart);
    return chart;
  }

  /** The cache serves only a command that is offline. */
  async #fetch(source: Source, caller: Caller): Promise<Chart> {
    const name = [source.kind === 'repository' && source.name, source.version].filter(Boolean);
    const what = ['The chart', ...name, 'at', displayUrl(source.url)].join(' ');
    if (this.#offline && !isLoopback(source.url)) {
      const cached = await unlessAbsent(readFile(this.#fileOf(source)));
      if (cached) return chartOfArchive(cached);
      throw failure('offline', `${what} is not cached, and topoplan is offline.`, {
        path: ['chart'],
        hint: 'Plan once with a network, or keep the chart beside the blueprint.',
      });
    }
    const archive = await this.#helm.use(caller, (workspace) =>
      pull(workspace, source, this.#offline).catch((cause: unknown) => {
        const message = `${what} cannot be pulled: ${messageOf(cause)}`;
        const hint = this.#offline ? 'Offline, only loopback can be reached.' : undefined;
        throw failure('chart-unavailable', message, { path: ['chart'], hint, cause });
      }),
    );
    const chart = await chartOfArchive(archive);
    await mkdir(this.#folder, { recursive: true, mode: 0o700 });
    for (const version of new Set([source.version, chart.summary.version])) {
      await replaceFile(this.#fileOf({ ...source, version }), archive);
    }
    return chart;
  }

  #fileOf(source: Source): string {
    return join(this.#folder, `${sha256(identityOf(source))}.tgz`);
  }
}
