import { pythonFields } from './kubernetes-fields.js';
import { valueAt } from './path.js';
import { conceal, isKnown, isMarked, lift, reveal } from './secret.js';
import { isMap, mapOf, unknown, type Value } from './value.js';
import { parseYamlDocuments } from './yaml.js';

/** `helm_manifests(manifest)` is each object in a release's manifest, by the path of its template. */
export function helmManifests([manifest = null]: readonly Value[]): Value {
  return lift([manifest], ([text = null]) => mapOf(objectsIn(text)));
}

/** `helm_objects(status, live)` is each live object, under the key that Cloudify's plugin gives it. */
export function helmObjects([status = null, live = null]: readonly Value[]): Value {
  const { value: manifest } = reveal(valueAt(status, ['manifest']) ?? null);
  if (!isKnown(manifest)) return isMarked(live) ? conceal(unknown) : unknown;
  return mapOf(
    objectsIn(manifest).map(([template, object]) => {
      const [kind, name, namespace] = [['kind'], ['metadata', 'name'], ['metadata', 'namespace']]
        .map((path) => valueAt(object, path))
        .map((part) => (typeof part === 'string' ? part : ''));
      const found =
        valueAt(live, [`${kind}/${namespace}/${name}`]) ?? valueAt(live, [`${kind}/${name}`]);
      const key = template.replaceAll('/', '_').replaceAll('.yaml', '').replaceAll('-', '__');
      return [key, pythonFields(found ?? null)];
    }),
  );
}

/** Helm starts each document with a comment that names its template. */
function objectsIn(manifest: Value): [template: string, object: Value][] {
  if (typeof manifest !== 'string') return [];
  return manifest.split(/^---\n# Source: /m).flatMap((piece): [string, Value][] => {
    const [template = ''] = piece.split('\n', 1);
    const { documents } = parseYamlDocuments(piece.slice(template.length), template);
    const object = documents[0]?.value;
    return isMap(object) ? [[template, object]] : [];
  });
}
