import type { Placements } from '../../src/model/fleet.js';
import { placementOf, resolvePlacement } from '../../src/placement/resolution.js';

/** Resolves a fleet and intents, each given as a file's text or as what its JSON holds. */
export function placing(fleet: unknown, intents: unknown, previous: Placements = {}) {
  const filesOf = (file: string, content: unknown) => {
    if (content === undefined) return undefined;
    return [{ file, text: typeof content === 'string' ? content : JSON.stringify(content) }];
  };
  const resolution = resolvePlacement(
    {
      fleet: filesOf('fleet.yaml', fleet),
      placement: filesOf('placement.yaml', intents),
      resolvePath: (path) => path,
    },
    previous,
  );
  const { diagnostics } = resolution;
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  const codes = diagnostics.map(({ code }) => code);
  return { resolution, diagnostics, errors, codes, ...placementOf(resolution) };
}
