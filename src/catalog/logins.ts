import { concealCredentials, concealedIn, type Naming } from '../model/credentials.js';
import { isExpressionMap, type Expression, type ExpressionMap } from '../model/expression.js';
import type { Instance, Operation, Operations, Topology } from '../model/topology.js';
import { mapMembers, mapOf } from '../model/value.js';
import type { Binder } from './binder.js';
import { operationsOf, withOperations } from './instance-operations.js';
import { literalConcealer } from './lowering/sensitivity.js';
import { hostNaming, isHost } from './ssh/credentials.js';
import { isEmpty, opened } from './written/preview.js';

export interface Separated {
  readonly rest: ExpressionMap;
  /** In the places that they had. */
  readonly credentials: ExpressionMap;
}

/**
 * Properties reach state, plans and `ctx` by many ways, so a host's credentials, and those in the
 * properties that hold a login, are concealed at the source. The latter properties are marked.
 */
export function withLoginsConcealed(instance: Instance, binders: readonly Binder[]): Instance {
  const logins = binders
    .flatMap((binder) => binder.loginOf?.(instance) ?? [])
    .filter((name) => Object.hasOwn(instance.properties, name));
  const hasAgent = isHost(instance);
  if (logins.length === 0 && !hasAgent) return instance;
  const properties = mapMembers(instance.properties, (value, name) => {
    if (logins.includes(name)) return concealCredentials(value, name);
    return hasAgent ? concealCredentials(value, name, hostNaming) : value;
  });
  return { ...instance, properties, ...(logins.length > 0 && { logins }) };
}

/** What the instance's logins and operations have concealed, whether or not a plan runs them. */
export function credentialsOf(instance: Instance): Expression[] {
  const hasLogin = isHost(instance) || instance.logins !== undefined;
  return [
    ...(hasLogin ? concealedIn(instance.properties) : []),
    ...operationsOf(instance).flatMap(([, { task }]) => task?.sensitive ?? []),
  ];
}

/** By `get_property` or an anchor, a credential that the blueprint spells out can be anywhere. */
export function withCopiesConcealed(
  topology: Topology,
  credentials: readonly Expression[],
): Topology {
  if (credentials.length === 0) return topology;
  const hide = literalConcealer(credentials);
  const withInputsHidden = (operation: Operation): Operation => {
    const { task } = operation;
    if (!task) return operation;
    return { ...operation, task: { ...task, inputs: mapMembers(task.inputs, hide) } };
  };
  const hideIn = (operations: Operations): Operations =>
    new Map([...operations].map(([name, it]) => [name, withInputsHidden(it)]));
  const done = new Map<Operations, Operations>();
  return {
    ...topology,
    instances: topology.instances.map((it) => ({
      ...withOperations(it, hideIn, done),
      properties: mapMembers(it.properties, hide),
    })),
    outputs: topology.outputs.map((it) => ({ ...it, value: hide(it.value) })),
  };
}

/** What plans compare of an instance's properties: a host stays the same when its key is rotated. */
export function withoutCredentials(instance: Instance, properties: ExpressionMap): ExpressionMap {
  if (!isHost(instance)) return properties;
  return mapMembers(properties, (value, name) => {
    const options = hostNaming(name, '', value) === 'group' ? opened(value) : null;
    return isExpressionMap(options) ? separateCredentials(options, hostNaming, name).rest : value;
  });
}

/** Takes the credentials out from among options. `parent` is the name of `map`. */
export function separateCredentials(map: ExpressionMap, naming: Naming, parent = ''): Separated {
  const rest: [string, Expression][] = [];
  const credentials: [string, Expression][] = [];
  for (const [name, value] of Object.entries(map)) {
    const role = naming(name, parent, value);
    const inner = opened(value);
    if (role === 'secret' || role === 'key') credentials.push([name, value]);
    else if (role === 'foreign' || !isExpressionMap(inner)) rest.push([name, value]);
    else {
      const parts = separateCredentials(inner, naming, name);
      rest.push([name, parts.rest]);
      if (!isEmpty(parts.credentials)) credentials.push([name, parts.credentials]);
    }
  }
  return { rest: mapOf(rest), credentials: mapOf(credentials) };
}
