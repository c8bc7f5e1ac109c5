import { resolve } from 'node:path';
import { sarifOf } from '../formats/sarif.js';
import type { SavedPlan } from '../formats/saved-plan.js';
import { failure } from '../model/diagnostic.js';
import { denies, type Analysis } from '../model/finding.js';
import { formatJson } from '../model/json.js';
import type { Policy } from '../model/policy.js';
import { nothingDesired } from '../model/resource.js';
import { emptyState } from '../model/state.js';
import type { Survey } from '../model/survey.js';
import { PlanSurvey, Surveyor } from '../policy/plan-survey.js';
import { findingsText } from '../report/findings-text.js';
import { withCommand, type Command } from './command.js';
import { openForeign } from './foreign-file.js';
import { recompile } from './kept-sources.js';
import type { AnalyzerOptions, CommonOptions } from './options.js';
import { openGate } from './policing.js';
import { policyOf } from './policy.js';
import { loadProject, type Project } from './project.js';
import { holdsPlan, openPlan } from './saved-plan.js';
import { version } from './version.js';

export interface AnalyzeOptions extends CommonOptions, AnalyzerOptions {
  /** A saved plan, a Terraform or OpenTofu plan or state as JSON, or a Pulumi state. */
  readonly file: string;
}

export interface AnalyzeResult extends Analysis {
  /** Whether any mandatory finding is not waived. */
  readonly isDenied: boolean;
  text(options?: { readonly color?: boolean }): string;
  /** SARIF 2.1.0. */
  sarif(): string;
}

/** Runs analyzers on a file, or `baseline` where none is named. A denial is a result. */
export function analyze(options: AnalyzeOptions): Promise<AnalyzeResult> {
  const { file } = options;
  return withCommand(options, async (command) => {
    const saved = (await holdsPlan(command, file)) ? await openPlan(command, file) : undefined;
    const deployment = options.deployment ?? saved?.basis.deployment;
    const project = await loadProject(command, { ...options, deployment });
    const withNamed = (analyzer: AnalyzerOptions['analyzer']): Policy =>
      policyOf(project, { ...options, analyzer }, saved?.policy);
    const named = withNamed(options.analyzer);
    const policy = named.analyzers.length > 0 ? named : withNamed('baseline');

    const survey = saved
      ? await surveyOf(command, project, saved)
      : await foreignSurvey(command, file);
    const gate = openGate(command, project, policy, resolve(command.directory, file));
    const analysis = await gate.analyze(survey);
    command.report(gate.idleWaivers(saved === undefined));
    return {
      ...analysis,
      isDenied: analysis.findings.some(denies),
      text: ({ color = false } = {}) => findingsText(analysis, { color }),
      sarif: () => formatJson(sarifOf(analysis, { version, file }), 2),
    };
  });
}

/** The plan's sources tell where each value is written. It needs its providers, but no state. */
async function surveyOf(command: Command, project: Project, saved: SavedPlan): Promise<Survey> {
  const state = { ...emptyState, decisions: saved.decisions };
  const compiled = await recompile(command, project, saved, { state, isStrict: false });
  const {
    desired = nothingDesired,
    shapes = new Map(),
    defaulted = new Set<string>(),
  } = compiled ?? {};
  return new PlanSurvey(
    saved,
    new Surveyor({
      desired,
      shapes,
      defaulted,
      drivers: command.drivers,
      secret: (name) => command.findSecret(name),
    }),
  );
}

async function foreignSurvey(command: Command, file: string): Promise<Survey> {
  const { survey, errored } = await openForeign(command, file);
  if (!errored) return survey;
  throw failure(
    'errored-plan',
    `${file} is a plan that failed, so it does not show all that would change.`,
    {
      hint: 'Mend the error and plan again.',
    },
  );
}
