import type { Locate } from '../../model/diagnostic.js';
import { suggest } from '../../model/suggestion.js';
import { isList } from '../../model/value.js';
import { expressionMapOf } from '../functions/intrinsic.js';
import type { Sections } from '../imports/sections.js';
import type { Report } from '../report.js';
import type { Fragment } from '../syntax/fragment.js';
import type { DataTypes } from '../types/data-types.js';
import type { Schema } from '../types/properties.js';
import { TypeTable } from '../types/type-table.js';
import { readCounts, type Counts } from './counts.js';

/** A group that a scaling policy targets. Its members are nodes and groups. */
export interface ScalingGroup {
  readonly members: readonly string[];
  readonly counts: Counts;
  readonly locate: Locate;
}

/** The members of every group. */
export function readGroups(sections: Sections, data: DataTypes): Map<string, string[]> {
  const { report } = data.checking;
  const [declared, nodes] = [sections.named('groups'), sections.named('node_templates')];
  const checkPolicies = policyChecker(sections, data);
  const groups = new Map<string, string[]>();
  for (const [name, group] of declared) {
    if (nodes.has(name)) {
      report.error('name-clash', `A group and a node are both named "${name}".`, group.locate);
    }
    const list = group.get('members');
    if (isEmptyList(list)) report.error('missing-key', 'A group needs a member.', list.locate);
    const members = list.items().flatMap(({ name: member, locateValue }) => {
      if (member === undefined) return [];
      if (nodes.has(member) || declared.has(member)) return [member];
      const hint = () => suggest(member, [...nodes.keys(), ...declared.keys()]);
      report.error('unknown-node', `There is no node or group "${member}".`, locateValue, hint);
      return [];
    });
    groups.set(name, nodes.has(name) ? [] : [...new Set(members)]);
    checkPolicies(group.get('policies'));
  }
  return groups;
}

/** A group's own policies are for Cloudify's monitoring. They are checked, and have no effect. */
function policyChecker(sections: Sections, data: DataTypes): (policies: Fragment) => void {
  const checker = (noun: string, section: 'policy_types' | 'policy_triggers', key: string) => {
    const build = (name: string, declaration: Fragment): Schema => ({
      name,
      properties: data.properties(name, declaration.get(key)),
      isOpen: false,
    });
    const table = new TypeTable(noun, sections.named(section), build, data.checking.report);
    table.checkWritten();
    return (owner: string, use: Fragment): void => {
      const [type, at] = [table.namedBy(use.get('type')), use.get(key)];
      if (type) data.conformer.properties(expressionMapOf(at), type, { owner, at });
    };
  };
  const checkPolicy = checker('policy type', 'policy_types', 'properties');
  const checkTrigger = checker('policy trigger', 'policy_triggers', 'parameters');
  return (policies) => {
    for (const [name, policy] of policies.entries()) {
      checkPolicy(`policy "${name}"`, policy);
      for (const [triggerName, trigger] of policy.get('triggers').entries()) {
        checkTrigger(`trigger "${triggerName}"`, trigger);
      }
    }
  };
}

const scalingPolicy = 'cloudify.policies.scaling';

export function readScalingGroups(
  sections: Sections,
  groups: ReadonlyMap<string, readonly string[]>,
  report: Report,
): Map<string, ScalingGroup> {
  const scaling = new Map<string, ScalingGroup>();
  for (const policy of sections.named('policies').values()) {
    const [type, targets] = [policy.get('type'), policy.get('targets')];
    if (type.text !== undefined && type.text !== scalingPolicy) {
      const message = `The only type of policy is ${scalingPolicy}.`;
      report.error('invalid-policy-type', message, type.locateValue);
    }
    if (isEmptyList(targets)) {
      report.error('invalid-policy-target', 'A policy needs a target.', targets.locate);
    }
    const counts = readCounts(policy.get('properties'), report);
    for (const { name, locateValue } of targets.items()) {
      if (name === undefined) continue;
      const [members, declaration] = [groups.get(name), sections.named('groups').get(name)];
      if (members && declaration) {
        if (members.length > 0) scaling.set(name, { members, counts, locate: declaration.locate });
        continue;
      }
      const hint = () => suggest(name, groups.keys()) ?? 'Only groups can be targets.';
      report.error('invalid-policy-target', `There is no group "${name}".`, locateValue, hint);
    }
  }
  return scaling;
}

function isEmptyList({ value }: Fragment): boolean {
  return isList(value) && value.length === 0;
}
