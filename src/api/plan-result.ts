import type { SavedPlan } from '../formats/saved-plan.js';
import { planJson } from '../formats/terraform-plan.js';
import { denies, type Finding } from '../model/finding.js';
import { formatJson } from '../model/json.js';
import { hasChanges, summarize, type Summary } from '../model/plan.js';
import { findingsText } from '../report/findings-text.js';
import { planDrawing } from '../report/plan-picture.js';
import { planReport, planText } from '../report/plan-text.js';
import { presentations } from './presentation.js';

export interface PlanResult {
  /** Whether there is anything to apply or, for `drift`, anything that has drifted. */
  readonly hasChanges: boolean;
  readonly summary: Summary;
  /** The addresses that cannot be planned until the rest has been applied. */
  readonly deferred: readonly string[];
  readonly findings: readonly Finding[];
  /** Whether a mandatory finding that is not waived would keep it from being applied. */
  readonly isDenied: boolean;
  /** The changes and findings, for a person to read. */
  text(options?: { readonly color?: boolean; readonly showSensitive?: boolean }): string;
  /** Terraform's plan JSON. It is text, because its numbers may be too long for JavaScript's. */
  json(options?: { readonly showSensitive?: boolean }): string;
  /** A comment for a pull request, of at most 65,000 characters. */
  markdown(): string;
  /** A page that draws it, and needs no network. */
  html(): string;
  /** The topology, with what becomes of each node. Default: `mermaid`. */
  graph(format?: 'mermaid' | 'dot'): string;
}

export function planResult(saved: SavedPlan): PlanResult {
  const { plan, analysis } = saved;
  const findings = analysis?.findings ?? [];
  return {
    hasChanges: hasChanges(plan),
    summary: summarize(plan.changes),
    deferred: plan.deferred.map(({ address }) => address),
    findings,
    isDenied: findings.some(denies),
    text: ({ color = false, showSensitive = false } = {}) =>
      planText(plan, { color, showSensitive }) +
      (analysis ? `\n${findingsText(analysis, { color })}` : ''),
    json: ({ showSensitive = false } = {}) => formatJson(planJson(saved, showSensitive)),
    ...presentations({
      title: [saved.sources?.name, saved.basis.deployment].filter(Boolean).join(' / '),
      isState: false,
      analysis,
      report: (display) => planReport(plan, display),
      drawing: (display) => planDrawing(plan, saved.configuration.outline ?? [], display),
    }),
  };
}
