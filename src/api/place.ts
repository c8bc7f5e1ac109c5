import { failure, warning } from '../model/diagnostic.js';
import type { PlacementReasons } from '../model/placement-reasons.js';
import { withCommand } from './command.js';
import { readState } from './deployment.js';
import { manifestName } from './manifest.js';
import type { CommonOptions, PlacementOptions } from './options.js';
import { placementFiles, resolveFiles } from './placement.js';
import { loadProject } from './project.js';

export interface PlaceOptions extends CommonOptions, PlacementOptions {}

export type PlaceResult = PlacementReasons;

/** Says where each app goes and why. It honours stored choices, and needs no blueprint or passphrase. */
export function place(options: PlaceOptions = {}): Promise<PlaceResult> {
  return withCommand(options, async (command) => {
    const project = await loadProject(command, options);
    const files = placementFiles(project, options);
    if (!files.fleet && !files.placement) {
      throw failure('missing-fleet', 'No fleet and no intents are named.', {
        hint: `Pass --fleet and --placement, or set "fleet" and "placement" in ${manifestName}.`,
      });
    }
    const { placements } = (await readState(command, project, true)).state.decisions;
    const resolution = await resolveFiles(command, files, placements);
    if (resolution.apps.length === 0 && files.placement?.length) {
      const message = `There is no app intent in ${files.placement.join(', ')}.`;
      command.report([warning('no-intents', message)]);
    }
    return (await import('../placement/reasons.js')).explainPlacement(resolution, placements);
  });
}
