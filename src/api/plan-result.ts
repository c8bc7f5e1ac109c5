import type { SavedPlan } from '../formats/saved-plan.js';
import { planJson } from '../formats/terraform-plan.js';
import { formatJson } from '../model/json.js';
import { hasChanges, summarize, type Summary } from '../model/plan.js';
import { planText } from '../report/plan-text.js';

export interface PlanResult {
  /** Whether there is anything to apply or, for `drift`, anything that has drifted. */
  readonly hasChanges: boolean;
  readonly summary: Summary;
  /** The addresses that cannot be planned until the rest has been applied. */
  readonly deferred: readonly string[];
  /** The changes, for a person to read. */
  text(options?: { readonly color?: boolean; readonly showSensitive?: boolean }): string;
  /** Terraform's plan JSON. It is text, because its numbers may be too long for JavaScript's. */
  json(options?: { readonly showSensitive?: boolean }): string;
}

export function planResult(saved: SavedPlan): PlanResult {
  const { plan } = saved;
  return {
    hasChanges: hasChanges(plan),
    summary: summarize(plan.changes),
    deferred: plan.deferred.map(({ address }) => address),
    text: ({ color = false, showSensitive = false } = {}) =>
      planText(plan, { color, showSensitive }),
    json: ({ showSensitive = false } = {}) => formatJson(planJson(saved, showSensitive)),
  };
}
