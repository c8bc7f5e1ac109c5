import { sha256 } from '../model/digest.js';
import { failureRule, type Analysis, type Finding } from '../model/finding.js';
import { isUrl } from '../model/files.js';
import { groupBy } from '../model/grouping.js';
import type { ValueMap } from '../model/value.js';

const schema =
  'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';

export interface SarifOptions {
  /** Of topoplan. */
  readonly version: string;
  /** Where a finding with no place of its own is shown. GitHub takes no result without one. */
  readonly file: string;
}

/** An analysis as a SARIF 2.1.0 log of one run. */
export function sarifOf(analysis: Analysis, { version, file }: SarifOptions): ValueMap {
  const rules = groupBy(analysis.findings, ruleIdOf);
  const indexes = new Map([...rules.keys()].map((id, index) => [id, index]));
  const run = {
    tool: {
      driver: { name: 'topoplan', version, rules: [...rules].map(([id, all]) => ruleOf(id, all)) },
    },
    invocations: [invocationOf(analysis)],
    columnKind: 'utf16CodeUnits',
    results: analysis.findings.map((finding) => ({
      ruleId: ruleIdOf(finding),
      ruleIndex: indexes.get(ruleIdOf(finding)) ?? -1,
      ...resultOf(finding, file),
    })),
  };
  return { $schema: schema, version: '2.1.0', runs: [run] };
}

function ruleIdOf({ analyzer, rule }: Finding): string {
  return `${analyzer}/${rule}`;
}

function ruleOf(id: string, findings: readonly Finding[]): ValueMap {
  const isMandatory = findings.some(({ level }) => level === 'mandatory');
  const { analyzer = '', rule = '' } = findings[0] ?? {};
  const description = messageOf(`The rule ${rule} of the analyzer ${analyzer}.`);
  return {
    id,
    shortDescription: messageOf(id),
    fullDescription: description,
    help: description,
    defaultConfiguration: { level: isMandatory ? 'error' : 'warning' },
  };
}

function resultOf(finding: Finding, fallback: string): ValueMap {
  const { level, address, property, reason, waiver, line = 1, column } = finding;
  const subject = [address, property].filter((part) => part !== '').join(', ');
  const location = {
    physicalLocation: {
      artifactLocation: { uri: uriOf(finding.file ?? fallback) },
      region: { startLine: line, ...(column !== undefined && { startColumn: column }) },
    },
    ...(address !== '' && {
      logicalLocations: [{ fullyQualifiedName: address, kind: 'resource' }],
    }),
  };
  const until = waiver?.until === undefined ? '' : ` (until ${waiver.until})`;
  const identity = JSON.stringify([ruleIdOf(finding), address, property, reason]);
  return {
    level: level === 'mandatory' ? 'error' : 'warning',
    message: messageOf(subject === '' ? reason || ruleIdOf(finding) : `${subject}: ${reason}`),
    locations: [location],
    // GitHub takes results of a rule with the same hash for one, and instances share their line.
    partialFingerprints: { primaryLocationLineHash: sha256(identity).slice(0, 32) },
    // Either all results of a run have this list, or none has (3.27.23).
    suppressions: waiver
      ? [{ kind: 'external', status: 'accepted', justification: waiver.reason + until }]
      : [],
  };
}

function invocationOf({ findings, analyzers }: Analysis): ValueMap {
  const failures = findings.filter(({ rule }) => rule === failureRule);
  const notifications = [
    ...failures.map(({ analyzer, reason }) => ({
      level: 'error',
      message: messageOf(`${analyzer}: ${reason}`),
    })),
    ...analyzers
      .filter(({ unseen }) => unseen > 0)
      .map(({ name, unseen }) => ({
        level: 'warning',
        message: messageOf(`${name} could not be shown ${unseen} of the resources.`),
      })),
  ];
  return { executionSuccessful: failures.length === 0, toolExecutionNotifications: notifications };
}

/** A single brace would start a placeholder (3.11.5), and `[text](target)` would be a link (3.11.6). */
function messageOf(text: string): ValueMap {
  return { text: text.replace(/[{}]/g, '$&$&').replaceAll('](', '] (') };
}

/** A relative path stays relative, which is how GitHub finds the file in a repository. */
function uriOf(file: string): string {
  if (isUrl(file) && URL.canParse(file)) {
    const { protocol, host, pathname } = new URL(file);
    const path = pathname.replace(/[[\]|^]|%(?![\da-f]{2})/gi, encodeURIComponent);
    return `${protocol}//${host}${path}`;
  }
  // The round trip through bytes replaces a lone surrogate, which no URI can hold.
  const steps = Buffer.from(file).toString().split('/');
  const path = steps
    .filter((step) => step !== '.')
    .map(encodeURIComponent)
    .join('/');
  return file.startsWith('/') ? `file://${path}` : path;
}
