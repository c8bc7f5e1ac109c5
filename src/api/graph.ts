import { emptyState } from '../model/state.js';
import { diagramOf } from '../report/diagram.js';
import { withCommand } from './command.js';
import type { BlueprintOptions, PlacementOptions } from './options.js';
import { planResult } from './plan-result.js';
import { compileProject } from './project-blueprint.js';
import { loadProject } from './project.js';
import { holdsPlan, openPlan } from './saved-plan.js';

/** Here `blueprint` may also name a saved plan. */
export interface GraphOptions extends BlueprintOptions, PlacementOptions {
  /** Default: `mermaid`. */
  readonly format?: 'mermaid' | 'dot';
}

/** The topology as a diagram's text. It needs no inputs or credentials. */
export function graph(options: GraphOptions = {}): Promise<string> {
  const { format = 'mermaid' } = options;
  return withCommand(options, async (command) => {
    if (options.blueprint !== undefined && (await holdsPlan(command, options.blueprint))) {
      return planResult(await openPlan(command, options.blueprint)).graph(format);
    }
    const project = await loadProject(command, options);
    const { blueprint = project.blueprint } = options;
    const planning = { command, project, loaded: { state: emptyState } };
    const found = await compileProject(planning, 'inspect', { ...options, blueprint });
    const nodes = found?.compiled.configuration().outline ?? [];
    return diagramOf({ nodes, resources: [] }, format);
  });
}
