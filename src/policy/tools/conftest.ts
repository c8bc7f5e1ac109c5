import { join, relative } from 'node:path';
import * as v from 'valibot';
import { failure } from '../../model/diagnostic.js';
import type { Level } from '../../model/finding.js';
import type { Survey } from '../../model/survey.js';
import type { Analyzer, Surroundings } from '../analyzer.js';
import type { Objection } from './attribution.js';
import { mentionsOf } from './mentions.js';
import { readReport, scanFailure } from './program.js';
import { startScanner } from './scanner.js';
import { existingPaths, readSettings } from './settings.js';

/** A policy's own metadata may be of any kind. */
const ownText = v.fallback(v.optional(v.string()), undefined);

const resultSchema = v.object({
  msg: v.string(),
  metadata: v.object({
    query: v.string(),
    rule: ownText,
    address: ownText,
    resource: ownText,
    property: ownText,
  }),
});

const namespaceSchema = v.object({
  namespace: v.string(),
  successes: v.number(),
  failures: v.optional(v.array(resultSchema), []),
  warnings: v.optional(v.array(resultSchema), []),
  exceptions: v.optional(v.array(v.unknown()), []),
});

type Namespace = v.InferOutput<typeof namespaceSchema>;

/** Warns when it is given the document as a policy expects it. Both dialects of Rego accept it. */
const probe = `package topoplan_probe

import rego.v1

warn contains "seen" if is_object(input)
`;
const probeNamespace = 'topoplan_probe';

/** Evaluates the Rego policies in a folder of the project. */
export async function startConftest(folder: string, surroundings: Surroundings): Promise<Analyzer> {
  const { directory, config } = surroundings;
  const settings = readSettings(config, ['namespaces', 'data', 'rego_version']);
  const namespaces = settings.get('namespaces') ?? [];
  const dialect = settings.get('rego_version')?.join();
  if (dialect !== undefined && !/^v[01]$/.test(dialect)) {
    throw failure('invalid-setting', 'Its setting "rego_version" must be v0 or v1.', {
      path: ['rego_version'],
    });
  }
  // conftest cuts a path at a colon, so it is spared the part that leads to the project.
  const paths = await existingPaths([folder, ...(settings.get('data') ?? [])], directory);
  const [policy = '.', ...data] = paths.map((path) => relative(directory, path) || '.');
  const args = [
    ...'test - --parser=json --output=json --no-fail --no-color'.split(' '),
    listFlag('policy', policy),
    ...data.map((path) => listFlag('data', path)),
    ...(namespaces.length === 0
      ? ['--all-namespaces']
      : [...namespaces, probeNamespace].map((name) => listFlag('namespace', name))),
    ...(dialect === undefined ? [] : [`--rego-version=${dialect}`]),
  ];
  // A policy may read the environment, but none of it may steer conftest.
  const environment = Object.fromEntries(
    Object.entries(surroundings.environment).filter(([name]) => !name.startsWith('CONFTEST_')),
  );

  return startScanner('conftest', surroundings, async (survey, run) => {
    const { output } = await run({
      files: { 'probe.rego': probe, 'conftest.toml': '' },
      command: (own) => ({
        args: [
          ...args,
          listFlag('policy', join(own, 'probe.rego')),
          `--config-file=${join(own, 'conftest.toml')}`,
        ],
        environment: { ...environment, TMPDIR: own },
        workingDirectory: directory,
        input: survey.json(),
      }),
    });
    const report = readReport(v.array(namespaceSchema), output);
    return objectionsIn(withRules(report, namespaces, folder), survey);
  });
}

/** The value of such a flag is a line of CSV. */
function listFlag(name: string, value: string): string {
  return `--${name}="${value.replaceAll('"', '""')}"`;
}

/** The namespaces in which rules ran. conftest is content with none, and this throws. */
function withRules(report: Namespace[], wanted: readonly string[], folder: string): Namespace[] {
  if (!report.some((it) => it.namespace === probeNamespace && it.warnings.length === 1)) {
    throw scanFailure('It did not evaluate the document that it was given.');
  }
  const ran = report.filter(
    ({ namespace, successes, failures, warnings, exceptions }) =>
      namespace !== probeNamespace &&
      successes + failures.length + warnings.length + exceptions.length > 0,
  );
  const idle = wanted.filter((name) => !ran.some(({ namespace }) => namespace === name));
  if (ran.length > 0 && idle.length === 0) return ran;
  const place = idle.length === 0 ? folder : `the namespace ${idle.join(' or ')} of ${folder}`;
  throw scanFailure(`It found no deny, violation or warn rule in ${place}.`);
}

function objectionsIn(report: readonly Namespace[], survey: Survey): Objection[] {
  const providers = survey.providers().map(({ address }) => address);
  const mentions = mentionsOf([...survey.resources.keys(), ...providers]);
  const objection = ({ msg, metadata }: Namespace['failures'][number], level: Level): Objection => {
    const named = mentions(metadata.address ?? metadata.resource ?? '');
    return {
      rule: metadata.rule || metadata.query.replace(/^data\./, ''),
      level,
      addresses: named.length > 0 ? named : mentions(msg),
      property: metadata.property ?? '',
      reason: msg,
    };
  };
  return report.flatMap(({ failures, warnings }) => [
    ...failures.map((result) => objection(result, 'mandatory')),
    ...warnings.map((result) => objection(result, 'advisory')),
  ]);
}
