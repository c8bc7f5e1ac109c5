import { failure } from '../../../model/diagnostic.js';
import { Call, type Expression, type ExpressionMap } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import { isKnown } from '../../../model/secret.js';
import { describeKind, isMap, member, type Value } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { converted } from '../../cloud/conversions.js';
import { computed, snakeCased, translate, type FieldTable } from '../../cloud/field-table.js';
import type { Fields } from '../../cloud/fields.js';
import { byInput } from '../../cloud/import-ids.js';
import { peek } from '../../written/preview.js';
import { limits, limitsIn, textsIn } from './conversions.js';
import { cleanText, defaultName } from './names.js';
import { givenName, type GcpTypes } from './node.js';
import { placementOf } from './placement.js';
import { regular } from './regular.js';

const resource = 'google_compute_firewall';

const ruleFields: FieldTable = {
  allowed: converted('allow', allowBlocks),
};

function allowBlocks(allowed: Value): Value {
  if (!isMap(allowed)) {
    const message = `allowed must be a map of protocols to ports, not ${describeKind(allowed)}.`;
    throw failure('invalid-property', message);
  }
  return Object.entries(allowed).map(([protocol, ports]) => ({ protocol, ports: limitsIn(ports) }));
}

/**
 * A source that starts with a digit is a range, and any other a tag. With an empty list, the
 * API lets everyone in, and the provider wants that said.
 */
function sourcesOf(rule: Fields, isOpenByDefault: boolean): ExpressionMap {
  const { value: sources, locate } = rule.written('sources');
  if (sources === null && peek(rule.peek('sources')) === null) {
    throw failure('invalid-property', 'A firewall rule needs sources.', {
      ...locate(),
      hint: 'To let every address in, write [0.0.0.0/0].',
    });
  }
  if (sources === null) return isOpenByDefault ? { source_ranges: ['0.0.0.0/0'] } : {};
  const among = (areRanges: boolean): Expression =>
    computed((all) => {
      const found = textsIn(all).filter((it) => /^\d/.test(it) === areRanges);
      return found.length > 0 ? found : null;
    }, sources);
  return { source_ranges: among(true), source_tags: among(false) };
}

/** The plugin names a rule after Python's text of its sources and ports. */
function ruleName(group: Expression, rule: Fields): Expression {
  const name = (...parts: Value[]): Value => cleanText(parts.map(pythonText).join(''));
  return computed(name, group, '-from-', rule.peek('sources'), '-to-', rule.peek('allowed'));
}

function buildGroup(node: CloudNode): void {
  node.inputsOf('configure');
  const group = new Call('concat', ['ctx-sg-', givenName(node) ?? defaultName(node)]);
  const { network } = placementOf(node);
  const rules = node.config.items('rules').map((rule) => ({
    ...translate(rule, ruleFields),
    ...sourcesOf(rule, true),
    name: ruleName(group, rule),
    description: 'Cloudify generated SG part',
    network,
    target_tags: [group],
  }));
  const names = rules.map(({ name }) => peek(name)).filter(isKnown);
  if (new Set(names).size < names.length) {
    throw node.mistake(
      'Two rules of this group come to the same name.',
      'A name keeps its first 57 characters and its last 6. Shorten the name of the group, or join the rules.',
    );
  }
  const made = node.resources(resource, rules, {
    importId: byInput('name'),
  });
  node.give({
    name: group,
    rules: made.map((rule) => ({ name: rule('name'), selfLink: rule('self_link') })),
  });
}

export const firewalls: GcpTypes = {
  FirewallRule: regular({
    resource,
    collection: 'global/firewalls',
    description: 'Cloudify generated FirewallRule',
    cleansName: true,
    fields: { ...ruleFields, target_tags: { to: 'target_tags', convert: limits } },
    settings: {
      ...snakeCased('priority direction disabled destinationRanges'),
      ...snakeCased('sourceServiceAccounts targetServiceAccounts'),
      denied: {
        to: 'deny',
        fields: { IPProtocol: 'protocol', ports: { to: 'ports', convert: limits } },
      },
    },
    overwritten: 'name description network allowed sourceTags sourceRanges',
    inputs(node, inputs) {
      const isOpenByDefault =
        peek(member(inputs, 'direction') ?? null) !== 'EGRESS' &&
        member(inputs, 'source_service_accounts') === undefined;
      const { network } = placementOf(node);
      return { ...inputs, ...sourcesOf(node.config, isOpenByDefault), network };
    },
    notes: 'With `sources: []` it lets every address in, as the API does, and the plan shows that.',
  }),

  SecurityGroup: {
    resource,
    tested: 'planned',
    tables: [{ type: resource, fields: ruleFields }],
    notes:
      "One firewall for each rule, aimed at the tag that connected instances get. A rule's name is made of its content, so an edit replaces it.",
    build: buildGroup,
  },
};
