import { failure } from '../../../model/diagnostic.js';
import { isMap, Literal, mapChildren, type Value, type ValueMap } from '../../../model/value.js';
import { parseYamlDocuments } from '../../../model/yaml.js';
import { listAt, textAt } from '../objects/fields.js';

/** One object of a chart. */
export interface ChartObject {
  readonly manifest: ValueMap;
  /** A `definition` comes from a `crds` folder, which only an install reads. */
  readonly role: 'member' | 'hook' | 'definition';
  /** When a hook runs. */
  readonly events: readonly string[];
}

/** The documents that are not empty, as plain JSON, or else why there are none. */
export function parseDocuments(text: string): { documents: Value[]; problem?: string } {
  const { documents, diagnostics } = parseYamlDocuments(text, '');
  const mistake = diagnostics.find(({ severity }) => severity === 'error');
  return {
    documents: documents.map(({ value }) => asHelmReads(value)).filter((it) => it !== null),
    ...(mistake && { problem: `line ${mistake.line}: ${mistake.message}` }),
  };
}

/** Helm's YAML has no numbers in base 60. */
function asHelmReads(value: Value): Value {
  if (!(value instanceof Literal)) return mapChildren(value, asHelmReads);
  return value.text.includes(':') ? value.text : value.meaning;
}

/** The objects in what Helm has rendered. */
export function parseObjects(text: string, areDefinitions = false): ChartObject[] {
  return text.split(/^---(?=\s|$)/m).flatMap((part) => {
    const { documents, problem } = parseDocuments(part);
    if (problem !== undefined) {
      const source = /^# Source: (.+)/m.exec(part)?.[1] ?? 'the chart';
      throw failure('invalid-chart', `What ${source} renders cannot be read: ${problem}`);
    }
    return documents.flatMap((document) => {
      const hook = textAt(document, 'metadata', 'annotations', 'helm.sh/hook');
      const events = hook?.split(',').map((event) => event.trim().toLowerCase()) ?? [];
      const templated = hook === undefined ? 'member' : 'hook';
      const role = areDefinitions ? 'definition' : templated;
      return manifestsIn(document).map((manifest) => ({ manifest, role, events }) as const);
    });
  });
}

function manifestsIn(document: Value): ValueMap[] {
  if (!isMap(document) || textAt(document, 'kind') === undefined) return [];
  const isList = textAt(document, 'kind')?.endsWith('List') && Object.hasOwn(document, 'items');
  return isList ? listAt(document, 'items').flatMap(manifestsIn) : [document];
}

/**
 * Gives each object its key: `Kind/name`, or `Kind/namespace/name` outside the release's namespace.
 * A hook may have the name of a member, and then its key ends in `#2`.
 */
export function byKey(objects: readonly ChartObject[], home: string): Map<string, ChartObject> {
  const keyed = new Map<string, ChartObject>();
  const counts = new Map<string, number>();
  for (const role of ['member', 'hook', 'definition']) {
    for (const object of objects.filter((it) => it.role === role)) {
      const { manifest } = object;
      const namespace = textAt(manifest, 'metadata', 'namespace') || home;
      const name = textAt(manifest, 'metadata', 'name');
      const place = namespace === home ? '' : `${namespace}/`;
      const key = `${textAt(manifest, 'kind')}/${place}${name ?? '*'}`;
      const count = (counts.get(key) ?? 0) + 1;
      counts.set(key, count);
      keyed.set(count === 1 ? key : `${key}#${count}`, object);
    }
  }
  return keyed;
}

/** Whether a hook runs in this operation, or in the uninstall that needs no further plan of it. */
export function willRun({ events }: ChartObject, operation: 'install' | 'upgrade'): boolean {
  return events.some((event) => event.endsWith(`-${operation}`) || event.endsWith('-delete'));
}
