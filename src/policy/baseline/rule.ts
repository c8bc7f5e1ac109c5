import type { Context, Level, Objection, Resource, ResourceRule } from '../kit/index.js';
import type { Field } from './field.js';
import { holdsObjects } from './kubernetes-objects.js';
import { fieldsOf, remembered, terraformType } from './translation.js';

export type Check = (values: Field, context: Context) => readonly Objection[];

interface Outline {
  readonly level: Level;
  readonly description: string;
  /** By Terraform type. */
  readonly checks?: Readonly<Record<string, Check>>;
  /** For each resource that stands for Kubernetes objects. */
  readonly checkKubernetes?: (resource: Resource) => readonly Objection[];
}

/** A rule about what is there once the plan is applied, whichever tool spells it. */
export function ruleOf({ level, description, checks, checkKubernetes }: Outline): ResourceRule {
  const checkOf = remembered((ownType) => {
    const type = terraformType(ownType);
    const check = checks && Object.hasOwn(checks, type) ? checks[type] : undefined;
    if (!check) return (holdsObjects(type) && checkKubernetes) || null;
    return (resource: Resource, context: Context) =>
      check(fieldsOf(resource, resource.after), context);
  });
  return {
    level,
    description,
    check(resource, context) {
      const check = checkOf(resource.type);
      if (!check || !remains(resource)) return undefined;
      const objections = check(resource, context);
      return objections.length > 0 ? objections : undefined;
    },
  };
}

/** The values of each resource of a Terraform type that is there once the plan is applied. */
export function allOfType(context: Context, type: string): Field[] {
  const resources =
    context.format === 'pulumi-state'
      ? (byTerraformType(context).get(type) ?? [])
      : context.ofType(type);
  return resources.filter(remains).map((resource) => fieldsOf(resource, resource.after));
}

/** Whether the deployment holds a setting of this type that is on, for the region of `values`. */
export function hasRegionalSetting(
  values: Field,
  context: Context,
  type: string,
  isOn: (setting: Field) => boolean,
): boolean {
  return allOfType(context, type).some((setting) => {
    const [own, other] = [values.get('region').text, setting.get('region').text];
    return isOn(setting) && (own === undefined || other === undefined || own === other);
  });
}

/** Works something out once for all the resources that are checked together. */
export function perContext<T extends object>(
  compute: (context: Context) => T,
): (context: Context) => T {
  const results = new WeakMap<Context, T>();
  return (context) => {
    const result = results.get(context) ?? compute(context);
    results.set(context, result);
    return result;
  };
}

const byTerraformType = perContext(({ resources }) => {
  const groups = new Map<string, Resource[]>();
  for (const resource of resources) {
    const type = terraformType(resource.type);
    const group = groups.get(type) ?? [];
    group.push(resource);
    groups.set(type, group);
  }
  return groups;
});

function remains({ mode, action }: Resource): boolean {
  return mode === 'managed' && action !== 'delete' && action !== 'forget';
}
