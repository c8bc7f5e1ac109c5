import * as v from 'valibot';
import type { Value } from '../../../model/value.js';
import type { ServedKind } from './api-server.js';

export type Kinds = ReadonlyMap<string, ServedKind>;

/** `stale` where the server cannot ask the group's own server, and `unread` in the older form. */
export type Listing = Kinds | 'stale' | 'unread';

/** By group, and then by `apiVersion`, the preferred one first. */
export type Groups = ReadonlyMap<string, ReadonlyMap<string, Listing>>;

export const aggregatedTypes = ['v2', 'v2beta1']
  .map((version) => `application/json;g=apidiscovery.k8s.io;v=${version};as=APIGroupDiscoveryList`)
  .concat('application/json')
  .join(',');

const list = <T extends v.GenericSchema>(item: T) => v.nullish(v.array(item), []);

const aggregatedResource = v.object({
  resource: v.string(),
  scope: v.optional(v.string()),
  responseKind: v.nullish(v.object({ kind: v.string() })),
});
const aggregatedVersion = v.object({
  version: v.string(),
  freshness: v.optional(v.string()),
  resources: list(aggregatedResource),
});
const groupVersion = v.object({ groupVersion: v.string() });
const group = v.object({
  name: v.string(),
  versions: list(groupVersion),
  preferredVersion: v.optional(groupVersion),
});
const groupsSchema = v.variant('kind', [
  v.object({
    kind: v.literal('APIGroupDiscoveryList'),
    items: list(
      v.object({
        metadata: v.optional(v.object({ name: v.optional(v.string()) })),
        versions: list(aggregatedVersion),
      }),
    ),
  }),
  v.object({ kind: v.literal('APIVersions'), versions: v.array(v.string()) }),
  v.object({ kind: v.literal('APIGroupList'), groups: list(group) }),
  v.object({ kind: v.literal('APIGroup'), ...group.entries }),
]);
const resourcesSchema = v.object({
  kind: v.literal('APIResourceList'),
  resources: list(v.object({ name: v.string(), kind: v.string(), namespaced: v.boolean() })),
});

/** Reads `/api`, `/apis` or `/apis/GROUP`. Undefined for anything that is no such document. */
export function groupsIn(body: Value): Groups | undefined {
  const parsed = v.safeParse(groupsSchema, body);
  if (!parsed.success) return undefined;
  const document = parsed.output;
  switch (document.kind) {
    case 'APIGroupDiscoveryList':
      return new Map(
        document.items.map(({ metadata, versions }) => {
          const name = metadata?.name ?? '';
          return [name, new Map(versions.map((version) => listingOf(name, version)))];
        }),
      );
    case 'APIVersions':
      return new Map([['', unread(document.versions)]]);
    case 'APIGroupList':
      return new Map(document.groups.map((entry) => [entry.name, versionsIn(entry)]));
    case 'APIGroup':
      return new Map([[document.name, versionsIn(document)]]);
  }
}

/** Reads the document of one version of a group. */
export function kindsIn(body: Value, apiVersion: string): Kinds | undefined {
  const parsed = v.safeParse(resourcesSchema, body);
  if (!parsed.success) return undefined;
  const served = parsed.output.resources
    .filter(({ name }) => !name.includes('/'))
    .map(({ name, kind, namespaced }) => ({
      apiVersion,
      kind,
      resource: name,
      isNamespaced: namespaced,
    }));
  return byKind(served);
}

function listingOf(
  groupName: string,
  { version, freshness, resources }: v.InferOutput<typeof aggregatedVersion>,
): [string, Listing] {
  const apiVersion = groupName === '' ? version : `${groupName}/${version}`;
  if (freshness === 'Stale') return [apiVersion, 'stale'];
  const served = resources.flatMap(({ resource, scope, responseKind }) => {
    const kind = responseKind?.kind;
    return kind ? [{ apiVersion, kind, resource, isNamespaced: scope === 'Namespaced' }] : [];
  });
  return [apiVersion, byKind(served)];
}

function byKind(served: readonly ServedKind[]): Kinds {
  return new Map(served.map((entry) => [entry.kind, entry]));
}

function versionsIn({ versions, preferredVersion }: v.InferOutput<typeof group>) {
  const ordered = preferredVersion ? [preferredVersion, ...versions] : versions;
  return unread(ordered.map((entry) => entry.groupVersion));
}

function unread(apiVersions: readonly string[]): Map<string, Listing> {
  return new Map(apiVersions.map((apiVersion) => [apiVersion, 'unread']));
}
