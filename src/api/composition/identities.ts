import {
  constantOf,
  flagOf,
  locationOf,
  textOf,
  type Setting,
} from '../../catalog/composition/settings.js';
import { failure } from '../../model/diagnostic.js';
import { unknown, Unknown } from '../../model/value.js';
import type { Composing, Delegate, Identity } from './units.js';

/** Gives a setting of the node's `resource_config`, with what it reads of other deployments. */
export type ReadSetting = (...path: string[]) => Promise<Setting>;

/** Says which deployment and blueprint a node stands for. Cloudify's default is the instance's id. */
export async function identityOf(
  { instance, kind }: Delegate,
  read: ReadSetting,
): Promise<Identity | Unknown> {
  const isExternal = kind === 'shared' || flagOf(await read('deployment', 'external_resource'));
  const id = textOf(await read('deployment', 'id'));
  if (isExternal instanceof Unknown || (isExternal && id instanceof Unknown)) return unknown;

  const isOwn = !isExternal && kind !== 'blueprint';
  const isBlueprintExternal = flagOf(await read('blueprint', 'external_resource')) === true;
  const archive = isExternal ? '' : locationOf(await read('blueprint', 'blueprint_archive'));
  const named = await read('blueprint', 'id');
  // With an archive, the id only has to be free on a manager.
  const isIdle = constantOf(named) === undefined && !isBlueprintExternal && archive !== '';
  const blueprintId = isIdle || isExternal ? constantOf(named) : textOf(named);
  return {
    id: (typeof id === 'string' && id) || instance.id,
    isOwn,
    blueprintId: (typeof blueprintId === 'string' && blueprintId) || instance.id,
    isBlueprintExternal,
    archive:
      blueprintId instanceof Unknown && (isBlueprintExternal || !archive) ? unknown : archive,
    mainFile: isExternal
      ? ''
      : locationOf(await read('blueprint', 'main_file_name')) || 'blueprint.yaml',
  };
}

/** Gives each Component's deployment an id of its own. */
export class DeploymentIds {
  readonly #composing: Composing;
  readonly #taken: Set<string>;
  /** By the id of the Component's instance. */
  readonly #former: ReadonlyMap<string, string>;
  readonly #nextSuffix = new Map<string, number>();

  constructor(composing: Composing, root: string) {
    this.#composing = composing;
    this.#taken = new Set([root]);
    this.#former = new Map(Object.entries(composing.former).map(([id, it]) => [it.instance, id]));
  }

  async take({ instance }: Delegate, wanted: string, hasSuffix: boolean): Promise<string> {
    const id = hasSuffix ? await this.#withSuffix(instance.id, wanted) : wanted;
    if (this.#taken.has(id)) {
      throw failure('duplicate-deployment', `Two deployments of this plan have the id "${id}".`, {
        ...instance.locate(['properties', 'resource_config', 'deployment', 'id']),
        hint: 'Leave the id out, or set "auto_inc_suffix: true".',
      });
    }
    this.#taken.add(id);
    return id;
  }

  /** The suffix that the instance has had, or else the lowest that the store has not given out. */
  async #withSuffix(instance: string, stem: string): Promise<string> {
    const { ask, former } = this.#composing;
    const kept = this.#former.get(instance);
    if (kept?.replace(/-\d+$/, '') === stem && kept !== stem) return kept;
    for (let suffix = this.#nextSuffix.get(stem) ?? 0; ; suffix++) {
      const id = `${stem}-${suffix}`;
      if (this.#taken.has(id) || Object.hasOwn(former, id)) continue;
      if (await ask?.({ deployment: id, path: [] })) continue;
      this.#nextSuffix.set(stem, suffix + 1);
      return id;
    }
  }
}
