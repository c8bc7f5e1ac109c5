import { isMap } from '../../model/value.js';
import type { Report } from '../report.js';
import { checkForm, oneOf } from '../syntax/form.js';
import { namespaceSeparator, type Fragment } from '../syntax/fragment.js';
import { otherSections } from '../syntax/grammar.js';
import { requireVersion, type Checking } from '../syntax/version.js';
import { providerPrefix } from './providers.js';

/** One item of an `imports` list. */
export interface ImportLine {
  readonly line: Fragment;
  /** A plugin's properties, or a provider's settings. */
  readonly properties: Fragment;
  /** Without its namespace. */
  readonly reference: string;
  /** Its own, after that of the file it is in. */
  readonly namespace: string | undefined;
}

/** The errors that come of lacking what an import might have declared. */
export const missingTypes = ['unknown-type', 'unknown-implementation', 'no-host'];
export const missingNames = [...missingTypes, 'unknown-node', 'unknown-input', 'no-script-plugin'];

export function refuseImport(
  code: string,
  message: string,
  line: Fragment,
  report: Report,
  hint?: string,
): void {
  report.error(code, message, line.locate, hint);
  report.mute(...missingNames);
}

export function* importLines(
  file: Fragment,
  isMain: boolean,
  checking: Checking,
): Generator<ImportLine> {
  const { report } = checking;
  const list = file.get('imports');
  checkForm(list, otherSections.imports, checking);
  const seen = new Set<string>();
  for (const line of list.items()) {
    const [key, ...others] = line.keys();
    const text = line.text ?? key;
    if (isMap(line.value) && (text === undefined || others.length > 0)) {
      const message = 'An import with properties is a map of one key.';
      refuseImport('invalid-import', message, line, report, 'Indent the properties under it.');
      continue;
    }
    if (text === undefined) continue;
    const properties = line.get(text);
    checkForm(properties, oneOf('map'), checking);
    // Cloudify applies these two rules to the main file alone.
    if (isMain && !text.startsWith(providerPrefix)) {
      if (seen.has(text))
        report.error('duplicate-import', `"${text}" is imported twice.`, line.locate);
      if (properties.isSet) requireVersion(5, 'An import with properties', line, checking);
    }
    seen.add(text);
    const split = splitNamespace(text, line, report);
    if (split) yield { line, properties, ...split };
  }
}

function splitNamespace(
  text: string,
  line: Fragment,
  report: Report,
): Pick<ImportLine, 'reference' | 'namespace'> | undefined {
  const outer = line.source.namespace;
  const [, own, reference] = /^([^/:]+)--(.*)$/s.exec(text) ?? [];
  if (own === undefined || reference === undefined) return { reference: text, namespace: outer };
  if (own.includes(namespaceSeparator)) {
    refuseImport('invalid-namespace', `The namespace "${own}" cannot contain "--".`, line, report);
  } else if (reference.startsWith(providerPrefix)) {
    refuseImport('invalid-namespace', 'A provider cannot have a namespace.', line, report);
  } else {
    return { reference, namespace: outer === undefined ? own : outer + namespaceSeparator + own };
  }
  return undefined;
}
