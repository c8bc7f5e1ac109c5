import { mkdtemp, readdir, readFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, warning } from '../../../model/diagnostic.js';
import { compareText } from '../../../model/equality.js';
import { parseJson } from '../../../model/json.js';
import type { ValueMap } from '../../../model/value.js';
import type { ApiServer } from '../connection/api-server.js';
import { listAt, textAt } from '../objects/fields.js';
import { usesClock, type Chart } from './chart.js';
import { stage, withHelm, type AimedHelm, type Cluster } from './cluster.js';
import { withDecoys } from './decoys.js';
import { concealDerived } from './derivation.js';
import { parseObjects, type ChartObject } from './documents.js';
import { argumentsOf, flagsFor, isOn } from './flags.js';
import { concealHeld } from './held-values.js';
import type { Caller } from './helm.js';
import { flagsOf, releaseNameOf } from './inputs.js';
import { objectsOf } from './storage.js';
import { withoutChance } from './uncertainty.js';
import type { Values } from './values.js';

export interface Rendering {
  readonly chart: Chart;
  readonly values: Values;
  readonly operation: 'install' | 'upgrade';
  /** Whether a release of this name is there now, and is uninstalled first. */
  readonly followsUninstall: boolean;
}

/** These never have the same date, so that a template which prints today's is found out. */
const [westernZone, easternZone] = ['Etc/GMT+12', 'Etc/GMT-14'];

const definitionFile = /^[^/]+(\/charts\/[^/]+)*\/crds\//;

export interface Rendered {
  /**
   * With unknowns for whatever differs between two renderings, and undefined if even their number
   * does. What depends on a secret value is concealed.
   */
  readonly objects: ChartObject[] | undefined;
  /** The merged values, in which those that a Secret holds are concealed too. */
  readonly values: ValueMap;
}

/** It changes nothing in the cluster. */
export async function render(
  cluster: Cluster,
  caller: Caller,
  rendering: Rendering,
): Promise<Rendered> {
  const { chart, values, followsUninstall } = rendering;
  const work = async (helm: AimedHelm): Promise<Rendered> => {
    const { major, minor } = helm.version;
    const canLookUp = major > 3 || minor >= 13;
    if (chart.uses.lookup && !canLookUp) {
      const message = 'Helm before 3.13 cannot run "lookup" for a plan, so the objects may differ.';
      caller.warn(warning('old-helm', message));
    }
    const staged = await stage(helm.workspace, chart, values);
    const once = (dryRun: readonly string[], zone: string) =>
      renderOnce(helm, caller, rendering, [...staged, ...dryRun], zone);
    const seeing = [canLookUp ? '--dry-run=server' : '--dry-run'];
    const first = await once(seeing, westernZone);
    if (chart.uses.clock || values.files.some(usesClock)) await sleep(1010 - (Date.now() % 1000));
    // What a look-up finds now may be uninstalled by then, so nothing that depends on it is promised.
    const blindly = async () => {
      const blind = major < 4 ? ['--dry-run'] : await clientArguments(cluster.server);
      return once(blind, easternZone).catch(() => undefined);
    };
    const second = await (followsUninstall && chart.uses.lookup
      ? blindly()
      : once(seeing, easternZone));
    const objects = second && withoutChance(first, second);

    const manifests = [...first, ...(second ?? [])].map(({ manifest }) => manifest);
    const merged = concealHeld(values.merged, manifests, releaseNameOf(caller.inputs));
    const decoys = withDecoys({ ...values, merged });
    if (!objects || !decoys) return { objects, values: merged };
    const args = [...(await stage(helm.workspace, chart, decoys)), ...seeing];
    const third = await renderOnce(helm, caller, rendering, args, westernZone).catch(
      () => undefined,
    );
    return { objects: concealDerived(objects, third), values: merged };
  };
  try {
    return await withHelm(cluster, caller, work);
  } catch (thrown) {
    // This throws `unreachable` if that is why helm failed.
    await cluster.server.send({ method: 'GET', path: '/version' });
    throw thrown;
  }
}

async function renderOnce(
  helm: AimedHelm,
  { inputs }: Caller,
  { chart, operation }: Rendering,
  given: readonly string[],
  zone: string,
): Promise<ChartObject[]> {
  const [flags, { major }] = [flagsOf(inputs), helm.version];
  const args = [
    releaseNameOf(inputs).name,
    ...given,
    ...argumentsOf(flags, flagsFor.render, major),
  ];
  const needsRevision = operation === 'upgrade' && chart.uses.revision;
  const rehearsed = needsRevision ? await rehearse(helm, args, zone) : undefined;
  if (major < 4) args.push('--validate');
  if (!isOn(flags, 'skip-crds')) args.push('--include-crds');
  if (operation === 'upgrade') args.push('--is-upgrade');
  return rehearsed ?? template(helm, args, zone);
}

/** Helm 4 renders without look-ups only when it asks the server nothing, so it is told of it. */
async function clientArguments(server: ApiServer): Promise<string[]> {
  const get = async (path: string) => (await server.send({ method: 'GET', path })).body;
  const [version, apis] = await Promise.all([get('/version'), get('/apis')]);
  const served = listAt(apis, 'groups').flatMap((group) => listAt(group, 'versions'));
  return [
    `--kube-version=${textAt(version, 'gitVersion')}`,
    ...served.map((it) => `--api-versions=${textAt(it, 'groupVersion')}`),
  ];
}

/** Helm checks what it prints against the server's kinds, but not what it writes to a folder. */
async function template(
  helm: AimedHelm,
  args: readonly string[],
  zone: string,
): Promise<ChartObject[]> {
  const folder = await mkdtemp(join(helm.workspace.folder, 'rendered-'));
  await helm.run(['template', ...args, `--output-dir=${folder}`], { TZ: zone });
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const files = entries.filter((it) => it.isFile()).map((it) => join(it.parentPath, it.name));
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
