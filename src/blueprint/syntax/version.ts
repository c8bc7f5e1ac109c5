import { suggest } from '../../model/suggestion.js';
import type { Report } from '../report.js';
import type { Fragment } from './fragment.js';

/** The `N` of `cloudify_dsl_1_N`. */
export type DslVersion = number;

export const newestVersion: DslVersion = 5;

export function versionName(version: DslVersion): string {
  return `cloudify_dsl_1_${version}`;
}

const names = Array.from({ length: newestVersion + 1 }, (_, version) => versionName(version));

/** The version that a file declares, if it declares a valid one. */
export function readVersion(file: Fragment, report: Report): DslVersion | undefined {
  const field = file.get('tosca_definitions_version');
  if (!field.isSet) return undefined;
  const version = names.indexOf(field.text ?? '');
  if (version >= 0) return version;
  const range = `${versionName(0)} to ${versionName(newestVersion)}`;
  const message = `tosca_definitions_version must be one of ${range}.`;
  const hint = suggest(field.text ?? '', names.toReversed());
  const code = field.text === undefined ? 'wrong-kind' : 'unsupported-version';
  report.error(code, message, field.locateValue, hint);
  return undefined;
}

/** What every check of the text needs. The main file's version holds for imported files too. */
export interface Checking {
  readonly report: Report;
  readonly version: DslVersion;
}

export function requireVersion(
  since: DslVersion,
  feature: string,
  at: Fragment,
  { report, version }: Checking,
): void {
  if (version >= since || at.source.isBuiltIn) return;
  const message = `${feature} needs ${versionName(since)}, and the blueprint is ${versionName(version)}.`;
  const hint = `Set tosca_definitions_version to ${versionName(since)} in the main file.`;
  report.error('version-too-old', message, at.locate, hint);
}
