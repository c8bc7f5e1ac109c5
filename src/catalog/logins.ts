import { concealCredentials } from '../model/calls/credential-names.js';
import type { Instance } from '../model/topology.js';
import { mapMembers } from '../model/value.js';
import type { Binder } from './binder.js';

/** Marks the properties that hold a login, and conceals the credentials in them. */
export function withLoginsConcealed(instance: Instance, binders: readonly Binder[]): Instance {
  const logins = binders
    .flatMap((binder) => binder.loginOf?.(instance) ?? [])
    .filter((name) => Object.hasOwn(instance.properties, name));
  if (logins.length === 0) return instance;
  const properties = mapMembers(instance.properties, (value, name) =>
    logins.includes(name) ? concealCredentials(value, name) : value,
  );
  return { ...instance, properties, logins };
}
