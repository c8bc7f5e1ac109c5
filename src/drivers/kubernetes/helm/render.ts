import { readdir, readFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { unlessAbsent } from '../../../model/absence.js';
import { messageOf, warning } from '../../../model/diagnostic.js';
import { compareText } from '../../../model/equality.js';
import { parseJson } from '../../../model/json.js';
import { usesClock, type Chart } from './chart.js';
import { stage, withHelm, type AimedHelm, type Cluster } from './cluster.js';
import { parseObjects, type ChartObject } from './documents.js';
import { argumentsOf, flagsFor, isOn } from './flags.js';
import type { Caller } from './helm.js';
import { flagsOf, releaseNameOf } from './inputs.js';
import { objectsOf } from './storage.js';
import { withoutChance } from './uncertainty.js';
import type { Values } from './values.js';

export interface Rendering {
  readonly chart: Chart;
  readonly values: Values;
  readonly operation: 'install' | 'upgrade';
}

/** These never have the same date, so that a template which prints today's is found out. */
const zones = ['Etc/GMT+12', 'Etc/GMT-14'];

const definitionFile = /^[^/]+(\/charts\/[^/]+)*\/crds\//;

/**
 * The chart's objects, with unknowns for whatever differs between two renderings. Undefined if even
 * their number does. It changes nothing in the cluster.
 */
export async function render(
  cluster: Cluster,
  caller: Caller,
  { chart, values, operation }: Rendering,
): Promise<ChartObject[] | undefined> {
  const flags = flagsOf(caller.inputs);
  const work = async (helm: AimedHelm): Promise<ChartObject[][]> => {
    const { major, minor } = helm.version;
    const canLookUp = major > 3 || minor >= 13;
    if (chart.uses.lookup && !canLookUp) {
      const message = 'Helm before 3.13 cannot run "lookup" for a plan, so the objects may differ.';
      caller.warn(warning('old-helm', message));
    }
    const args = [
      releaseNameOf(caller.inputs).name,
      ...(await stage(helm.workspace, chart, values)),
      ...argumentsOf(flags, flagsFor.render, major),
      canLookUp ? '--dry-run=server' : '--dry-run',
    ];
    const templateArgs = [
      ...args,
      ...(major < 4 ? ['--validate'] : []),
      ...(isOn(flags, 'skip-crds') ? [] : ['--include-crds']),
      ...(operation === 'upgrade' ? ['--is-upgrade'] : []),
    ];
    const needsRevision = operation === 'upgrade' && chart.uses.revision;
    const renderings: ChartObject[][] = [];
    for (const zone of zones) {
      const isTimed = chart.uses.clock || values.files.some(usesClock);
      if (renderings.length > 0 && isTimed) await sleep(1010 - (Date.now() % 1000));
      const rehearsed = needsRevision ? await rehearse(helm, args, zone) : undefined;
      renderings.push(rehearsed ?? (await template(helm, templateArgs, zone, renderings.length)));
    }
    return renderings;
  };
  const [first = [], second = []] = await withHelm(cluster, caller, work).catch(
    async (thrown: unknown) => {
      // This throws `unreachable` if that is why helm failed.
      await cluster.server.send({ method: 'GET', path: '/version' });
      throw thrown;
    },
  );
  return withoutChance(first, second);
}

/** Helm checks what it prints against the server's kinds, but not what it writes to a folder. */
async function template(
  helm: AimedHelm,
  args: readonly string[],
  zone: string,
  turn: number,
): Promise<ChartObject[]> {
  const folder = join(helm.workspace.folder, `rendered-${turn}`);
  await helm.run(['template', ...args, `--output-dir=${folder}`], { TZ: zone });
  const entries = await unlessAbsent(readdir(folder, { recursive: true, withFileTypes: true }));
  const files = (entries ?? [])
    .filter((it) => it.isFile())
    .map((it) => join(it.parentPath, it.name));
  const objects: ChartObject[][] = [];
  for (const file of files.toSorted(compareText)) {
    const areDefinitions = definitionFile.test(relative(folder, file));
    objects.push(parseObjects(await readFile(file, 'utf8'), areDefinitions));
  }
  return objects.flat();
}

/**
 * To `template` every revision is the first, and only an upgrade knows the next. Undefined when
 * that cannot be rehearsed yet, for want of a kind or because the release is pending.
 */
async function rehearse(
  helm: AimedHelm,
  args: readonly string[],
  zone: string,
): Promise<ChartObject[] | undefined> {
  try {
    const upgrade = ['upgrade', ...args, '--reset-values', '--output=json'];
    return objectsOf(parseJson(await helm.run(upgrade, { TZ: zone })));
  } catch (thrown) {
    const isEarly = /no matches for kind|another operation|no deployed releases|cannot be imported/;
    if (isEarly.test(messageOf(thrown))) return undefined;
    throw thrown;
  }
}
