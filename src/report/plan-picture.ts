import {
  clusterIn,
  formatAddress,
  formatNode,
  instanceKey,
  modulesOf,
  type ResourceAddress,
} from '../model/address.js';
import { mergeOutline, type Outline, type OutlineNode } from '../model/outline.js';
import type { Fate, Picture, PicturedResource } from '../model/picture.js';
import {
  changesProtection,
  isEffective,
  isResource,
  type Action,
  type Change,
  type Plan,
} from '../model/plan.js';
import { childLines, detailLines, type Display } from './change-details.js';
import { notesOf } from './change-label.js';
import { driftLines } from './change-text.js';
import { printable } from './style.js';

export function fateOf(action: Action): Fate {
  if (action === 'no-op') return 'unchanged';
  return action === 'forget' ? 'leave' : action;
}

/** `declared` is the blueprint's. What only state has is added to it. */
export function planDrawing(
  plan: Plan,
  declared: Outline,
  display: Display,
): Pick<Picture, 'nodes' | 'resources'> {
  const changed = plan.changes.flatMap((change) => pictured(change, display));
  const shown = new Set(changed.map(({ address }) => address));
  const others = new Map<string, PicturedResource>();
  const add = (resource: PicturedResource): void => {
    if (!shown.has(resource.address)) others.set(resource.address, resource);
  };
  for (const { address } of plan.prior) add({ ...placeOf(address), fate: 'unchanged', lines: [] });
  for (const drift of plan.drift) {
    add({ ...placeOf(drift.address), fate: 'drifted', lines: driftLines([drift], display) });
  }
  for (const { address, reason } of plan.deferred) {
    const place = others.get(address) ?? placeOfText(address);
    add({ ...place, fate: 'deferred', lines: [printable(reason)] });
  }
  const resources = [...changed, ...others.values()];
  const known = new Set(declared.map(({ name }) => name));
  const undeclared = [
    ...storedNodes(plan),
    ...resources.map(({ node, type }) => ({ name: node, label: node, type, needs: [] })),
  ];
  const nodes = mergeOutline([...declared, ...undeclared.filter(({ name }) => !known.has(name))]);
  return { nodes, resources };
}

type Place = Omit<PicturedResource, 'fate' | 'lines'>;

function placeOf(address: ResourceAddress): Place {
  const { instance, type } = address;
  const { cluster } = instance;
  const place = { address: formatAddress(address), type, node: formatNode(instance) };
  return cluster === undefined ? place : { ...place, cluster };
}

/** A deferral has only the text of its address. */
function placeOfText(address: string): Place {
  const declaration = address.replace(instanceKey, '');
  const [, prefix = '', type = '', node = ''] =
    /^((?:module\.[^.]+\.)*)(?:data\.)?([^.]+)\.(.*)$/s.exec(declaration) ?? [];
  const cluster = clusterIn(address);
  return { address, type, node: prefix + node, ...(cluster !== undefined && { cluster }) };
}

/** The resources inside a module are drawn as its node's own. */
function pictured(change: Change, display: Display): PicturedResource[] {
  const place = placeOf(change.address);
  const isChanged = isEffective(change) || changesProtection(change);
  const notes = notesOf(change).map((note) => display.paint('dim', printable(note)));
  const own: PicturedResource = isChanged
    ? {
        ...place,
        fate: change.action === 'no-op' ? 'update' : fateOf(change.action),
        lines: [...notes, ...detailLines(change, display)],
      }
    : { ...place, fate: 'unchanged', lines: [] };
  const inner = change.children.filter(isResource).map((child) => ({
    ...place,
    address: formatAddress(child.address),
    type: child.address.type,
    fate: fateOf(child.action),
    lines: childLines(child, display)
      .slice(1)
      .map((line) => line.slice(4)),
  }));
  return [own, ...inner];
}

function storedNodes({ prior }: Plan): OutlineNode[] {
  const names = new Map(
    prior.map(({ address }) => [formatAddress(address), formatNode(address.instance)]),
  );
  return prior.flatMap(({ address: { instance, type }, dependencies }) =>
    [instance, ...modulesOf(instance)].map((it) => ({
      name: formatNode(it),
      label: it.node,
      type: it === instance ? type : 'Component',
      ...(it.within && { parent: formatNode(it.within) }),
      needs:
        it === instance ? Object.keys(dependencies).flatMap((key) => names.get(key) ?? []) : [],
    })),
  );
}
