import { formatInstance, formatNode, outermostNode } from '../../model/address.js';
import { mergeOutline, type Outline, type OutlineNode } from '../../model/outline.js';
import type { Desired } from '../../model/resource.js';
import type { Topology } from '../../model/topology.js';

/** A node needs the targets of its relationships, and whatever its resources come after. */
export function outlineOf({ instances, apps }: Topology, { resources }: Desired): Outline {
  const names = new Map(
    instances.map(({ address }) => [formatInstance(address), formatNode(address)]),
  );
  const declared = instances.map(({ address, type, relationships }): OutlineNode => {
    const container = relationships.find(({ isContainment }) => isContainment);
    const parent = container
      ? names.get(container.target)
      : address.within && formatNode(address.within);
    const app = apps.get(outermostNode(address))?.name;
    return {
      name: formatNode(address),
      label: address.node,
      type,
      ...(parent !== undefined && { parent }),
      needs: relationships.flatMap(({ target }) => names.get(target) ?? []),
      ...(app !== undefined && { app }),
    };
  });
  const ordered = [...resources.values()].map(({ address, dependencies }): OutlineNode => ({
    name: formatNode(address.instance),
    label: address.instance.node,
    type: address.type,
    needs: dependencies.flatMap((it) => {
      const instance = resources.get(it)?.address.instance;
      return instance ? [formatNode(instance)] : [];
    }),
  }));
  return mergeOutline([...declared, ...ordered]);
}
