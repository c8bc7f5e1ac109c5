import { conceal, reveal } from './secret.js';
import { isList, isMap, mapMembers, mapOf, member, Secret, type Value } from './value.js';

/** The groups with a dot in their name that the API server itself serves. */
const qualifiedGroups = new Set(
  `admissionregistration apiextensions apiregistration authentication authorization certificates
   coordination discovery events flowcontrol.apiserver internal.apiserver networking node
   rbac.authorization resource scheduling storage storagemigration`
    .split(/\s+/)
    .map((name) => `${name}.k8s.io`),
);

/** The group of a custom resource, or `undefined` for one of Kubernetes' own versions. */
export function customGroupOf(apiVersion: string): string | undefined {
  const [group = ''] = apiVersion.split('/');
  return group.includes('.') && !qualifiedGroups.has(group) ? group : undefined;
}

/** The fields that hold a map whose keys are the user's. */
const freeForm = new Set(
  `allocatable allocatedResources annotations binaryData capacity data default defaultRequest
   definitions disruptedPods hard labels limits matchLabels max maxLimitRequestRatio min
   nodeSelector options overhead parameters patternProperties podFixed properties requests selector
   stringData used volumeAttributes`.split(/\s+/),
);

const labelSelectorFields = ['matchLabels', 'matchExpressions'];
const pythonKeywords = new Set(['continue', 'except', 'exec', 'from', 'not']);

/**
 * A live object with the field names of Kubernetes' Python client, which is how blueprints read
 * it. That client has no classes for custom resources, so they stay as they are.
 */
export function pythonFields(object: Value): Value {
  if (object instanceof Secret) return conceal(pythonFields(reveal(object).value));
  const { value: apiVersion } = reveal((isMap(object) && member(object, 'apiVersion')) || null);
  const isCustom = typeof apiVersion === 'string' && customGroupOf(apiVersion) !== undefined;
  return isCustom ? object : renamed(object, '');
}

/** The same for each object in a map. */
export function pythonFieldsOfEach(objects: Value): Value {
  if (objects instanceof Secret) return conceal(pythonFieldsOfEach(reveal(objects).value));
  return isMap(objects) ? mapMembers(objects, pythonFields) : objects;
}

function renamed(value: Value, field: string): Value {
  if (value instanceof Secret) return conceal(renamed(reveal(value).value, field));
  if (isList(value)) return value.map((item) => renamed(item, ''));
  if (!isMap(value)) return value;
  const isLabelSelector =
    /selector$/i.test(field) && labelSelectorFields.some((name) => Object.hasOwn(value, name));
  if (freeForm.has(field) && !isLabelSelector) return mapMembers(value, (it) => renamed(it, ''));
  return mapOf(Object.entries(value).map(([key, item]) => [pythonName(key), renamed(item, key)]));
}

/** OpenAPI Generator's rule, by which `clusterIP` is `cluster_ip` and `podIPs` is `pod_i_ps`. */
function pythonName(field: string): string {
  const name = field
    .replace(/^\$/, '')
    .replace(/(?<=[A-Z])(?=[A-Z][a-z])|(?<=[a-z\d])(?=[A-Z])|-/g, '_')
    .toLowerCase();
  return pythonKeywords.has(name) ? `_${name}` : name;
}
