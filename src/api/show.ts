import { basename } from 'node:path';
import { summarize } from '../model/plan.js';
import { withCommand, type Command } from './command.js';
import type { CommonOptions } from './options.js';
import { planResult, type PlanResult } from './plan-result.js';
import { presentations } from './presentation.js';
import { holdsPlan, openPlan } from './saved-plan.js';

export interface ShowOptions extends CommonOptions {
  readonly file: string;
}

/** Reads a saved plan, a Terraform plan or state, or a Pulumi state. `json` keeps another tool's format. */
export function show(options: ShowOptions): Promise<PlanResult> {
  return withCommand(options, async (command) =>
    (await holdsPlan(command, options.file))
      ? planResult(await openPlan(command, options.file))
      : showForeign(command, options.file),
  );
}

async function showForeign(command: Command, file: string): Promise<PlanResult> {
  const document = await (await import('./foreign-file.js')).openForeign(command, file);
  const { documentReport, documentText } = await import('../report/document-text.js');
  const { documentDrawing } = await import('../report/document-picture.js');
  const { resources, outputs, deferred } = document;
  return {
    hasChanges: [...resources, ...outputs].some(({ action }) => action !== 'no-op'),
    summary: summarize(resources),
    deferred: deferred.map(({ address }) => address),
    findings: [],
    isDenied: false,
    text: ({ color = false, showSensitive = false } = {}) =>
      documentText(document, { color, showSensitive }),
    json: ({ showSensitive = false } = {}) => document.json(showSensitive),
    ...presentations({
      title: basename(file),
      isState: document.survey.format !== 'terraform-plan',
      analysis: null,
      report: (display) => documentReport(document, display),
      drawing: (display) => documentDrawing(document, display),
    }),
  };
}
