import {
  isUnknown,
  type Context,
  type DeploymentObjection,
  type DeploymentRule,
  type Json,
  type JsonObject,
  type Objection,
  type Provider,
  type Resource,
  type ResourceRule,
} from '../kit/index.js';
import { signOf } from './credential-signs.js';
import { isList, isObject } from './field.js';

type Origins = Pick<Provider, 'isLiteral' | 'isSensitive'>;

/** What the world reports of these types, which is large and never written in a blueprint. */
const reported = new Map([
  ['kubernetes_manifest', ['object']],
  ['helm_release', ['status', 'live']],
  ['topoplan_operation', ['runtime_properties']],
]);

export const literalCredential: ResourceRule = {
  level: 'mandatory',
  description: 'No credential is written into a resource.',
  check(resource, context) {
    if (!hasSource(context) || resource.after === null) return undefined;
    const passedOver = reported.get(resource.type);
    const found = credentialsIn(resource.after, sensitivityOf(resource), passedOver);
    return found.length > 0 ? found : undefined;
  },
};

export const literalProviderCredential: DeploymentRule = {
  level: 'mandatory',
  description: "No credential is written into a provider's settings.",
  checkDeployment: (context) =>
    (hasSource(context) ? context.providers : []).flatMap((provider) =>
      credentialsIn(provider.settings, provider).map((objection): DeploymentObjection => ({
        ...objection,
        address: provider.address,
      })),
    ),
};

/** A state does not tell where its values came from. */
function hasSource({ format }: Context): boolean {
  return format === 'terraform-plan';
}

/** The AWS provider marks the value of every parameter, and only one kind is a secret. */
function sensitivityOf(resource: Resource): Origins {
  const isPlain =
    resource.type === 'aws_ssm_parameter' && resource.after?.['type'] !== 'SecureString';
  return isPlain
    ? { isLiteral: (path) => resource.isLiteral(path), isSensitive: () => false }
    : resource;
}

function credentialsIn(
  values: JsonObject,
  origins: Origins,
  passedOver: readonly string[] = [],
): Objection[] {
  const objections: Objection[] = [];
  const path: (string | number)[] = [];

  const judge = (text: string, name: string, isSensitive: boolean): void => {
    const sign = signOf(name, text, isSensitive);
    if (!sign || !origins.isLiteral([...path])) return;
    const reason = `This is ${sign.what}, written into the source. Take it from get_secret or an input with no default, and change it if the file was shared.`;
    objections.push({ property: [...path], reason, level: sign.level });
  };

  const visit = (step: string | number, value: Json, name: string, nearSecret: boolean): void => {
    if (value === null || value === '' || typeof value === 'boolean' || isUnknown(value)) return;
    path.push(step);
    const isSensitive = nearSecret && origins.isSensitive(path);
    if (isList(value)) value.forEach((item, index) => visit(index, item, name, isSensitive));
    else if (isObject(value)) visitMembers(value, isSensitive);
    else judge(String(value), name, isSensitive);
    path.pop();
  };

  const visitMembers = (map: JsonObject, nearSecret: boolean): void => {
    for (const key in map) {
      if (path.length === 0 && passedOver.includes(key)) continue;
      // A container's variable, like Helm's `set`, is a pair of a name and a value.
      const name = key === 'value' && typeof map['name'] === 'string' ? map['name'] : key;
      visit(key, map[key] ?? null, name, nearSecret);
    }
  };

  visitMembers(values, origins.isSensitive([]));
  return objections;
}
