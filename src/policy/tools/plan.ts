import { knownPart } from '../../formats/terraform-values.js';
import { failure } from '../../model/diagnostic.js';
import type { Survey, SurveyedResource } from '../../model/survey.js';
import { isList, isMap, member, type Value, type ValueMap } from '../../model/value.js';

/** A resource as checkov and trivy are shown it. */
export interface Entry extends Pick<SurveyedResource, 'address' | 'mode' | 'type' | 'name'> {
  readonly values: Value;
  /** As in the `configuration` of plan JSON. */
  readonly expressions?: ValueMap;
}

/**
 * Both tools report nothing, and no error, for a plan that they cannot read. Both flag this
 * resource if they can. Its type is one that no check of another resource looks at.
 */
export const canary: Entry = {
  address: 'digitalocean_spaces_bucket.topoplan_canary',
  mode: 'managed',
  type: 'digitalocean_spaces_bucket',
  name: 'topoplan_canary',
  values: { name: 'canary', acl: 'public-read' },
};

/** The resources that belong in `planned_values`: not what is deleted, or already looked up. */
export function plannedResources({ format, resources }: Survey): SurveyedResource[] {
  if (format === 'pulumi-state') {
    throw failure('unsupported-format', 'It cannot read a Pulumi state.', {
      hint: 'Use conftest or a Pulumi policy pack for this file.',
    });
  }
  return [...resources.values()].filter(
    ({ mode, action, after }) => after !== null && (mode === 'managed' || action === 'read'),
  );
}

export function entryOf({ address, mode, type, name, after }: SurveyedResource): Entry {
  return { address, mode, type, name, values: knownPart(after, true) };
}

/** The plan, with these entries also to be created in its root module. */
export function withEntries(plan: ValueMap, entries: readonly Entry[]): ValueMap {
  const each = (more: (entry: Entry) => ValueMap): ValueMap[] =>
    entries.map((entry) => {
      const { address, mode, type, name } = entry;
      return { address, mode, type, name, ...more(entry) };
    });
  const inRoot = (section: string, resources: readonly Value[]): ValueMap => {
    const outer = mapAt(plan, section);
    const root = mapAt(outer, 'root_module');
    const all = [...listAt(root, 'resources'), ...resources];
    return { ...outer, root_module: { ...root, resources: all } };
  };
  const planned = each(({ values }) => ({ values }));
  const declared = each(({ expressions = {} }) => ({ expressions }));
  const changes = each(({ values }) => ({
    change: { actions: ['create'], before: null, after: values },
  }));
  return {
    // Neither tool takes a file without these for a plan.
    format_version: '1.2',
    terraform_version: '1.11.5',
    ...plan,
    planned_values: inRoot('planned_values', planned),
    resource_changes: [...listAt(plan, 'resource_changes'), ...changes],
    configuration: inRoot('configuration', declared),
  };
}

function mapAt(map: ValueMap, key: string): ValueMap {
  const value = member(map, key);
  return isMap(value) ? value : {};
}

function listAt(map: ValueMap, key: string): readonly Value[] {
  const value = member(map, key);
  return isList(value) ? value : [];
}
