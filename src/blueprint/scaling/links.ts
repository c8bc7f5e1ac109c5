import type { Expression } from '../../model/expression.js';
import type { Value } from '../../model/value.js';
import type { Node, NodeRelationship } from '../blueprint.js';
import type { Report } from '../report.js';
import type { Copy, Expansion } from './expansion.js';

/** The instances that one relationship links an instance of its source to. */
export type Link = (source: Copy) => readonly Copy[];

const basicTypes = ['depends_on', 'connected_to', 'contained_in'].map(
  (name) => `cloudify.relationships.${name}`,
);

export function linkOf(
  source: Node,
  relationship: NodeRelationship,
  expansion: Expansion,
  valueOf: (written: Expression) => Value | undefined,
  report: Report,
): Link {
  const { type, hierarchy, target, isContainment, properties, locate } = relationship;
  if (isContainment) return ({ container }) => (container ? [container] : []);
  if (!hierarchy.some((ancestor) => basicTypes.includes(ancestor))) {
    const message = `The relationship type "${type}" derives from none of depends_on, connected_to and contained_in.`;
    report.error('unsupported-relationship', message, () => locate(['type']));
    return () => [];
  }

  const connection = valueOf(properties.connection_type ?? null);
  const locateConnection = () => locate(['properties', 'connection_type']);
  if (connection === 'all_to_one') {
    const [first] = expansion.of(source.name);
    if (first && expansion.alongside(first, target)) {
      const message = `all_to_one cannot link "${source.name}" to "${target}" inside their scaling group.`;
      report.error('all-to-one-in-group', message, locateConnection);
    }
    // The first instance is the one that scaling never removes.
    return (copy) => expansion.near(copy, target).slice(0, 1);
  }
  if (connection !== 'all_to_all' && connection !== undefined) {
    const message = 'connection_type must be all_to_all or all_to_one.';
    report.error('invalid-connection-type', message, locateConnection);
  }
  return (copy) => expansion.alongside(copy, target) ?? expansion.near(copy, target);
}
