import {
  formatAddress,
  formatDeclaration,
  formatInstance,
  slotOf,
  type ResourceAddress,
} from '../model/address.js';
import { failure } from '../model/diagnostic.js';
import { requireMatches } from './selection.js';

export interface Move {
  readonly from: ResourceAddress;
  readonly to: ResourceAddress;
}

/** Reads `state mv FROM TO`. With no key on either side, every key is kept. */
export function movesBetween(from: string, to: string, known: readonly ResourceAddress[]): Move[] {
  requireMatches([from], known);
  const [, name, key] = /^([^[\]]+)(?:\[(\d+|".+")\])?$/s.exec(to) ?? [];
  if (name === undefined) throw notAnAddress(to);
  const isWhole = key === undefined && !from.endsWith(']');
  const typed = known.filter((it) => from === (isWhole ? formatDeclaration : formatAddress)(it));
  const sources =
    typed.length > 0
      ? typed
      : known.filter(
          ({ instance }) => from === (isWhole ? instance.node : formatInstance(instance)),
        );
  if (sources.length === 0) {
    throw failure('invalid-move', `"${from}" is not one node, instance or resource.`, {
      hint: 'Give a key on both sides, or move the whole node with none.',
    });
  }
  const distinct = new Map(sources.map((address) => [formatAddress(address), address]));
  return [...distinct.values()].map((source) => {
    const node = nodeIn(name, source, typed.length > 0);
    if (isWhole) return { from: source, to: { ...source, instance: { ...source.instance, node } } };
    const { part, ...place } = readKey(key, to);
    if (typed.length === 0 && part !== '') throw notAnAddress(to);
    const instance = { node, ...place };
    return { from: source, to: { ...source, instance, ...(typed.length > 0 && { part }) } };
  });
}

/** Refuses a target that state has, under this spelling or that of another count. */
export function requireVacant(moves: readonly Move[], known: readonly ResourceAddress[]): void {
  const holders = new Map(
    known.flatMap((it) => [formatAddress(it), slotOf(it)].map((name) => [name, it] as const)),
  );
  for (const { to } of moves) {
    const holder = holders.get(formatAddress(to)) ?? holders.get(slotOf(to));
    if (!holder) continue;
    throw failure('address-taken', `State has ${formatAddress(holder)} already.`, {
      hint: 'Move that away first, or forget it with "topoplan state rm".',
    });
  }
}

function nodeIn(name: string, source: ResourceAddress, isTyped: boolean): string {
  const prefix = formatDeclaration(source).slice(0, -source.instance.node.length);
  if (name.startsWith(prefix) && name !== prefix) return name.slice(prefix.length);
  if (!isTyped && !/^(data\.)?[a-z0-9]+_\w+\./.test(name)) return name;
  throw failure('invalid-move', `${formatAddress(source)} cannot become "${name}".`, {
    hint: `A resource keeps its type: write ${prefix}NAME.`,
  });
}

/** The slot is that of a node with no level above it that scales. */
function readKey(
  key: string | undefined,
  whole: string,
): Omit<ResourceAddress['instance'], 'node'> & { part: string } {
  const steps = key === undefined ? [] : keyText(key, whole).split('/');
  const cluster = steps[0]?.includes('+') ? steps.shift() : undefined;
  const indexes: number[] = [];
  while (/^\d+$/.test(steps[0] ?? '')) indexes.push(Number(steps.shift()));
  const first = indexes.findIndex((index) => index > 0);
  const slot = first < 0 ? [] : indexes.slice(first);
  return { ...(cluster !== undefined && { cluster }), indexes, slot, part: steps.join('/') };
}

function keyText(key: string, whole: string): string {
  try {
    return String(JSON.parse(key));
  } catch {
    throw notAnAddress(whole);
  }
}

function notAnAddress(text: string): Error {
  return failure('invalid-move', `"${text}" is no address for it.`, {
    hint: 'Write web, web[1], aws_instance.web or aws_instance.web["acme+edge/1"].',
  });
}
