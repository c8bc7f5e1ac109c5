import type { Expression } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { computed } from '../../cloud/field-table.js';
import { prefix } from '../resource.js';

const longestName = 63;
/** What makes an instance's id unique is at its end. */
const keptTail = 6;

/** The name that the plugin makes of a text, to meet Compute Engine's rules. */
export function cleanText(text: string): string {
  const allowed = text.replaceAll('_', '-').replace(/[^a-z\d-]/gi, '');
  const name = /^[a-z]/i.test(allowed) ? allowed : `a${allowed}`;
  const short =
    name.length > longestName
      ? name.slice(0, longestName - keptTail) + name.slice(-keptTail)
      : name;
  return short.replace(/-+$/, '').toLowerCase();
}

export function cleanName(name: Expression): Expression {
  return computed((it) => cleanText(pythonText(it)), name);
}

export function defaultName({ instance }: CloudNode): string {
  return cleanText(instance.id);
}

/** Takes the name after `cloudify.nodes.gcp.`. The older spelling derives from this one. */
export function gcp(name: string): string {
  return prefix + name;
}

export function gcpRelationship(name: string): string {
  return `cloudify.relationships.gcp.${name}`;
}
