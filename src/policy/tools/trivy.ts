import * as v from 'valibot';
import { formatJson } from '../../model/json.js';
import { valueAt, type Path } from '../../model/path.js';
import { isList } from '../../model/value.js';
import type { Analyzer, Surroundings } from '../analyzer.js';
import type { Objection } from './attribution.js';
import { canary, plannedResources, withEntries } from './plan.js';
import { readReport, scanFailure } from './program.js';
import { bareEnvironment, startScanner } from './scanner.js';
import { readSettings } from './settings.js';
import { restate, type Renamed } from './trivy-plan.js';

const lineSchema = v.object({ Content: v.string(), FirstCause: v.boolean() });

const causeSchema = v.object({
  Resource: v.optional(v.string(), ''),
  /** The blocks around the cause, from the innermost to the resource. */
  Occurrences: v.optional(v.array(v.object({ Resource: v.string() })), []),
  Code: v.optional(v.object({ Lines: v.nullish(v.array(lineSchema), []) }), {}),
});

const faultSchema = v.object({
  ID: v.string(),
  Message: v.string(),
  Severity: v.picklist(['UNKNOWN', 'LOW', 'MEDIUM', 'HIGH', 'CRITICAL']),
  CauseMetadata: causeSchema,
});

const resultSchema = v.object({ Misconfigurations: v.optional(v.array(faultSchema), []) });

const reportSchema = v.object({
  SchemaVersion: v.literal(2),
  Results: v.optional(v.array(resultSchema), []),
});

/** Its cache is empty, so it uses the checks that are built in. The gate limits the time. */
const args = [
  'config',
  '--misconfig-scanners=terraformplan-json',
  '--format=json',
  '--skip-check-update',
  '--skip-version-check',
  '--disable-telemetry',
  '--cache-dir=cache',
  '--module-dir=modules',
  '--timeout=24h',
  '--quiet',
  'plan.json',
];

/** Runs trivy's checks of Terraform resources. */
export async function startTrivy(surroundings: Surroundings): Promise<Analyzer> {
  const skipped = new Set(readSettings(surroundings.config, ['skip']).get('skip')?.map(ruleOf));

  return startScanner('trivy', surroundings, async (survey, run) => {
    const entries = restate(plannedResources(survey));
    const { output } = await run({
      files: { 'plan.json': formatJson(withEntries({}, [...entries, canary])) },
      command: (folder) => ({
        args,
        environment: { ...bareEnvironment(surroundings), TMPDIR: folder },
        workingDirectory: folder,
      }),
    });
    const faults = readReport(reportSchema, output).Results.flatMap((it) => it.Misconfigurations);
    const real = faults.filter(({ CauseMetadata }) => CauseMetadata.Resource !== canary.address);
    // It parses all resources as one file, so it has seen either all of them or none.
    if (real.length === faults.length) {
      throw scanFailure('It could not read the plan, or has no checks to run.');
    }
    const byAddress = new Map(entries.map((entry) => [entry.address, entry]));
    return real
      .map((fault) => objectionOf(fault, byAddress.get(fault.CauseMetadata.Resource)))
      .filter(({ rule }) => !skipped.has(rule));
  });
}

/** Older releases say `AVD-AWS-0086` for `AWS-0086`. */
function ruleOf(id: string): string {
  return id.toUpperCase().replace(/^AVD-/, '');
}

function objectionOf(fault: v.InferOutput<typeof faultSchema>, entry?: Renamed): Objection {
  return {
    rule: ruleOf(fault.ID),
    level: fault.Severity === 'HIGH' || fault.Severity === 'CRITICAL' ? 'mandatory' : 'advisory',
    addresses: entry ? [entry.original.address] : [],
    property: entry ? propertyOf(fault.CauseMetadata, entry) : [],
    reason: fault.Message,
  };
}

/** It names blocks without their index, so the path ends at a list that has several. */
function propertyOf(cause: v.InferOutput<typeof causeSchema>, { values }: Renamed): Path {
  const line = cause.Code.Lines.find(({ FirstCause }) => FirstCause)?.Content ?? '';
  const names = [
    ...cause.Occurrences.map(({ Resource }) => Resource)
      .toReversed()
      .slice(1),
    ...(/^\s*([\w-]+) [={]/.exec(line)?.slice(1) ?? []),
  ];
  let path: Path = [];
  for (const name of names) {
    const outer = valueAt(values, path);
    if (isList(outer) && outer.length > 1) break;
    const next = isList(outer) ? [...path, 0, name] : [...path, name];
    if (valueAt(values, next) === undefined) break;
    path = next;
  }
  return path;
}
