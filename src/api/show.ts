import { withCommand } from './command.js';
import type { CommonOptions } from './options.js';
import { planResult, type PlanResult } from './plan-result.js';
import { openPlan } from './saved-plan.js';

export interface ShowOptions extends CommonOptions {
  readonly file: string;
}

/** Reads a saved plan. */
export function show(options: ShowOptions): Promise<PlanResult> {
  return withCommand(options, async (command) => planResult(await openPlan(command, options.file)));
}
