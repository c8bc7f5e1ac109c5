import { resolve } from 'node:path';
import { failure } from '../../model/diagnostic.js';
import { limitExceeded, limits } from '../../model/limits.js';
import { suggest } from '../../model/suggestion.js';
import { Unknown } from '../../model/value.js';
import { fromMainFolder, type ChildBlueprints } from './child-blueprints.js';
import type { Delegate, Identity, Unit } from './units.js';

/** Says which blueprint a Component deploys. */
export class BlueprintChoice {
  readonly #blueprints: ChildBlueprints;
  /** The node that uploads each blueprint id. */
  readonly #uploads = new Map<string, { readonly by: Delegate; readonly identity: Identity }>();

  constructor(blueprints: ChildBlueprints) {
    this.#blueprints = blueprints;
  }

  /** Lets other nodes use the blueprint that this one uploads, if it does. */
  note(by: Delegate, identity: Identity): void {
    const { blueprintId, archive, isBlueprintExternal } = identity;
    if (archive === '' || isBlueprintExternal || this.#uploads.has(blueprintId)) return;
    this.#uploads.set(blueprintId, { by, identity });
  }

  /**
   * As on a manager, a blueprint that is there already wins over the node's own archive. Undefined
   * while no node is known to upload it.
   */
  async mainFileOf({ unit }: Delegate, identity: Identity): Promise<string | Unknown | undefined> {
    const { blueprintId, isBlueprintExternal, archive, mainFile } = identity;
    if (mainFile instanceof Unknown) return mainFile;
    const listed = await this.#blueprints.listed(blueprintId, mainFile);
    if (listed !== undefined) return listed;
    if (archive instanceof Unknown) return archive;
    if (archive !== '' && !isBlueprintExternal) {
      return this.#blueprints.inArchive(fromMainFolder(unit.folder, archive), mainFile);
    }
    const upload = this.#uploads.get(blueprintId);
    return upload && this.mainFileOf(upload.by, upload.identity);
  }

  missing({ blueprintId }: Identity): Error {
    return failure('missing-blueprint-id', `No blueprint has the id "${blueprintId}".`, {
      hint:
        suggest(blueprintId, [...this.#blueprints.ids, ...this.#uploads.keys()]) ??
        'List it under "blueprints" in topoplan.yaml, or give a blueprint_archive.',
    });
  }
}

export function requireNoCycle(component: Delegate, main: string): void {
  const chain: Unit[] = [];
  for (let unit: Unit | undefined = component.unit; unit; unit = unit.component?.unit) {
    chain.unshift(unit);
  }
  if (chain.length > limits.importDepth) {
    throw limitExceeded(limits.importDepth, 'Components within each other');
  }
  const { folder } = component.unit.source;
  const start = chain.findIndex((unit) => resolve(folder, unit.main) === resolve(folder, main));
  if (start < 0) return;
  const paths = chain.slice(start).map(({ source }) => source.path);
  const message = `A blueprint is a Component of itself: ${[...paths, paths[0]].join(' -> ')}.`;
  throw failure('component-cycle', message);
}
