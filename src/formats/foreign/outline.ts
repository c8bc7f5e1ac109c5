import type { ForeignDocument, ForeignResource } from '../../model/document.js';
import { mergeOutline, type OutlineNode } from '../../model/outline.js';
import { stackType } from '../pulumi-names.js';
import { declarationOf, prefixOf, splitAddress } from './addresses.js';
import { textAt } from './editing.js';

/** The instances of one Terraform block are one node. Each Pulumi resource is one, inside its parent. */
export function outlineOf(
  resources: readonly ForeignResource[],
): ReturnType<ForeignDocument['outline']> {
  const nodeOf = ({ pulumi, address }: ForeignResource): string =>
    pulumi?.urn ?? declarationOf(address.replace(/ \(deposed \S+\)$/, ''));
  const byUrn = new Map(resources.flatMap((it) => (it.urn ? [[it.urn, nodeOf(it)]] : [])));
  const stacks = new Set(resources.filter(({ type }) => type === stackType).map(nodeOf));
  const seen = new Set<string>();
  const nodes = resources.flatMap((resource): OutlineNode[] => {
    const { pulumi, type, name: label, dependsOn = [] } = resource;
    const name = nodeOf(resource);
    if (seen.has(name)) return [];
    seen.add(name);
    const needs = [...dependsOn, ...resource.sourcesOf([])].map(
      (it) => byUrn.get(it) ?? declarationOf(it),
    );
    if (pulumi) {
      // A box around everything would say nothing.
      const parent = textAt(pulumi.rest, 'parent');
      return [{ name, label, type, needs, ...(!stacks.has(parent) && { parent }) }];
    }
    const { modules } = splitAddress(name);
    const moduleAt = (depth: number): string => prefixOf(modules.slice(0, depth)).slice(0, -1);
    return [
      ...modules.map(({ name: call }, depth) => ({
        name: moduleAt(depth + 1),
        label: call,
        type: 'module',
        parent: moduleAt(depth),
        needs: [],
      })),
      { name, label, type, parent: moduleAt(modules.length), needs },
    ];
  });
  return { nodes: mergeOutline(nodes), nodeOf };
}
