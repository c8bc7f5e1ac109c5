import { join } from 'node:path';
import * as v from 'valibot';
import { formatJson, parseJson } from '../../model/json.js';
import type { Path } from '../../model/path.js';
import type { Survey } from '../../model/survey.js';
import { isMap } from '../../model/value.js';
import type { Analyzer, Surroundings } from '../analyzer.js';
import type { Objection } from './attribution.js';
import { canary, entryOf, plannedResources, withEntries } from './plan.js';
import { readReport, scanFailure } from './program.js';
import { bareEnvironment, startScanner } from './scanner.js';
import { existingPaths, readSettings } from './settings.js';

const checkSchema = v.object({
  check_id: v.string(),
  check_name: v.string(),
  check_result: v.object({ evaluated_keys: v.fallback(v.array(v.string()), []) }),
  resource: v.string(),
  resource_address: v.nullish(v.string()),
});

const summarySchema = v.object({ resource_count: v.number(), parsing_errors: v.number() });

/** When no check has run, the summary is all that it prints. */
const reportSchema = v.union([
  v.object({ summary: summarySchema, results: v.object({ failed_checks: v.array(checkSchema) }) }),
  v.pipe(
    summarySchema,
    v.transform((summary) => ({ summary, results: { failed_checks: [] } })),
  ),
]);

const flags = [
  '--file=plan.json',
  '--framework=terraform_plan',
  '--output=json',
  '--skip-download',
  '--skip-results-upload',
  '--soft-fail',
  '--quiet',
  '--compact',
];

/** Runs checkov's checks of Terraform plans. */
export async function startCheckov(surroundings: Surroundings): Promise<Analyzer> {
  const settings = readSettings(surroundings.config, ['skip', 'checks']);
  const skipped = new Set(settings.get('skip'));
  const folders = await existingPaths(settings.get('checks') ?? [], surroundings.directory);
  const args = [...flags, ...folders.map((folder) => `--external-checks-dir=${folder}`)];

  return startScanner('checkov', surroundings, async (survey, run) => {
    const expected = plannedResources(survey).filter(({ mode }) => mode === 'managed').length;
    const { output, log } = await run({
      files: { 'plan.json': planText(survey) },
      command: (folder) => ({
        args,
        environment: environmentFor(folder, surroundings),
        workingDirectory: folder,
      }),
    });
    refuseErrors(log, skipped);
    const { summary, results } = readReport(reportSchema, output);
    const checks = results.failed_checks;
    if (summary.parsing_errors > 0 || !checks.some((it) => it.resource === canary.address)) {
      throw scanFailure('It could not read the plan, or has no checks to run.');
    }
    const seen = summary.resource_count - 1;
    if (seen < expected) throw scanFailure(`It saw ${seen} of ${expected} resources.`);
    return checks
      .filter(({ resource, check_id }) => resource !== canary.address && !skipped.has(check_id))
      .map((check) => objectionOf(check, survey));
  });
}

/** checkov reads a plan as YAML, which bars some characters, and keeps each resource's lines. */
function planText(survey: Survey): string {
  const isState = survey.format === 'terraform-state';
  const plan = isState ? {} : parseJson(survey.json());
  const added = isState ? plannedResources(survey).map(entryOf) : [];
  return formatJson(withEntries(isMap(plan) ? plan : {}, [...added, canary]), 1).replace(
    /[\u007f-\u009f\u2028\u2029\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** In the real home folder it would find settings, and a key with which to upload the results. */
function environmentFor(folder: string, surroundings: Surroundings): Record<string, string> {
  const { HOME: home, ...bare } = bareEnvironment(surroundings);
  return {
    // Where `pip install --user` has put it.
    ...(home && process.platform === 'linux' && { PYTHONUSERBASE: join(home, '.local') }),
    ...bare,
    HOME: folder,
    TMPDIR: folder,
    PYTHONUTF8: '1',
    CKV_SKIP_PACKAGE_UPDATE_CHECK: 'true',
    AWS_EC2_METADATA_DISABLED: 'true',
  };
}

/** A check that crashes or does not load is only logged, and would count as passed. */
function refuseErrors(log: readonly string[], skipped: ReadonlySet<string>): void {
  for (const line of log) {
    const [, message] = /^\S+ \S+ \[.*?\] \[ERROR\] +(.*)/.exec(line) ?? [];
    if (message === undefined) continue;
    const [, check] = /^Failed to run check (\S+)/.exec(message) ?? [];
    if (check === undefined) throw scanFailure(`It reported an error: ${message}`);
    if (skipped.has(check)) continue;
    const hint = `To go without this check, list ${check} in the setting "skip".`;
    throw scanFailure(`It reported an error: ${message}`, hint);
  }
}

function objectionOf(check: v.InferOutput<typeof checkSchema>, survey: Survey): Objection {
  const named = check.resource_address ?? check.resource;
  // It calls a provider `aws.default` or `aws.ALIAS`.
  const provider = `provider.${named.replace(/\.default$/, '')}`;
  const addresses = survey.resources.has(named)
    ? [named]
    : survey.providers().flatMap(({ address }) => (address === provider ? [address] : []));
  return {
    rule: check.check_id,
    level: 'mandatory',
    addresses,
    property: commonPath(check.check_result.evaluated_keys),
    reason: addresses.length > 0 ? check.check_name : `${named}: ${check.check_name}`,
  };
}

/** What keys such as `ingress/[0]/from_port` and `ingress/[0]/to_port` have in common. */
function commonPath(keys: readonly string[]): Path {
  // A check that spans resources lists its filter on the type as a key.
  const properties = keys.filter((key) => key !== 'resource_type');
  const [first = [], ...others] = properties.map((key) => key.split('/'));
  const end = first.findIndex(
    (step, index) => step === '' || step.includes('*') || others.some((it) => it[index] !== step),
  );
  return first
    .slice(0, end < 0 ? undefined : end)
    .map((step) => (/^\[?\d+\]?$/.test(step) ? Number(step.replace(/\D/g, '')) : step));
}
