import {
  formatAddress,
  formatDeclaration,
  formatInstance,
  formatLocalDeclaration,
  formatNode,
  modulePrefix,
  modulesOf,
  slotOf,
  type InstanceAddress,
  type ResourceAddress,
} from '../model/address.js';
import { failure } from '../model/diagnostic.js';
import { requireMatches } from './selection.js';

export interface Move {
  readonly from: ResourceAddress;
  readonly to: ResourceAddress;
}

const keyPattern = String.raw`\[(\d+|"(?:[^"\\]|\\.)+")\]`;
const moduleStep = new RegExp(String.raw`module\.([^.[\]]+)(?:${keyPattern})?(?:\.|$)`, 'gy');

/** Reads `state mv FROM TO`. With no key on either side, every key is kept. */
export function movesBetween(from: string, to: string, known: readonly ResourceAddress[]): Move[] {
  requireMatches([from], known);
  const distinct = [...new Map(known.map((it) => [formatAddress(it), it])).values()];
  const { modules, rest } = splitModules(to);
  // A Component's own resources go with those inside it.
  const last = rest === '' ? modules.pop() : undefined;
  const [, name = last?.name, key = last?.key] = /^([^[\]]+)(?:\[(\d+|".+")\])?$/s.exec(rest) ?? [];
  if (name === undefined) throw notAnAddress(to);
  const isWhole = key === undefined && !from.endsWith(']');
  const { part, ...place } = readKey(key, to);
  const relocate = (source: InstanceAddress, node: string): InstanceAddress => {
    const { within: _, ...own } = source;
    return inModules(modules, source, isWhole ? { ...own, node } : { node, ...place }, to);
  };

  const typed = distinct.filter((it) => typedNames(it, isWhole).includes(from));
  const moves = typed.map((source): Move => {
    const instance = relocate(source.instance, nodeIn(name, source, true));
    return { from: source, to: { ...source, instance, ...(!isWhole && { part }) } };
  });
  if (moves.length > 0) return moves;
  if (part !== '') throw notAnAddress(to);

  const wanted = from.replace(/(^|\.)module\.(?=[^.[\]]+(\[[^\]]*\])?$)/, '$1');
  for (const source of distinct) {
    const chain = [...modulesOf(source.instance), source.instance];
    const depth = chain.findIndex((it) => untypedNames(it, isWhole).includes(wanted));
    const [named, ...inside] = depth < 0 ? [] : chain.slice(depth);
    if (!named) continue;
    const moved = relocate(named, inside.length > 0 ? name : nodeIn(name, source, false));
    moves.push({ from: source, to: { ...source, instance: inside.reduce(enclose, moved) } });
  }
  if (moves.length > 0) return moves;
  throw failure('invalid-move', `"${from}" is not one node, instance or resource.`, {
    hint: 'Give a key on both sides, or move the whole node with none.',
  });
}

function typedNames(address: ResourceAddress, isWhole: boolean): string[] {
  const inOneModule = modulePrefix(address.instance) + formatLocalDeclaration(address);
  return isWhole ? [formatDeclaration(address), inOneModule] : [formatAddress(address)];
}

function untypedNames(instance: InstanceAddress, isWhole: boolean): string[] {
  const inOneModule = modulePrefix(instance) + instance.node;
  return isWhole ? [formatNode(instance), inOneModule] : [formatInstance(instance)];
}

interface ModuleStep {
  readonly name: string;
  readonly key: string | undefined;
}

function splitModules(text: string): { modules: ModuleStep[]; rest: string } {
  const matches = [...text.matchAll(moduleStep)];
  const length = matches.reduce((sum, [step]) => sum + step.length, 0);
  return {
    modules: matches.map(([, name = '', key]) => ({ name, key })),
    rest: text.slice(length),
  };
}

/** A module that is written without a key keeps the key of the source's module of that name. */
function inModules(
  modules: readonly ModuleStep[],
  source: InstanceAddress,
  instance: InstanceAddress,
  whole: string,
): InstanceAddress {
  const before = modulesOf(source);
  const steps = modules.map(({ name, key }, depth): InstanceAddress => {
    const kept = before[depth];
    if (key === undefined && kept?.node === name) return kept;
    const { part, ...place } = readKey(key, whole);
    if (part !== '') throw notAnAddress(whole);
    return { node: name, ...place };
  });
  return [...steps, instance].reduce(enclose);
}

/** What is inside a Component is on its cluster. */
function enclose(within: InstanceAddress, inner: InstanceAddress): InstanceAddress {
  const { cluster: _, ...rest } = inner;
  return { ...rest, within, ...(within.cluster !== undefined && { cluster: within.cluster }) };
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
  const prefix = formatLocalDeclaration(source).slice(0, -source.instance.node.length);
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
    hint: 'Write web, web[1], module.shop.web, aws_instance.web or aws_instance.web["acme+edge/1"].',
  });
}
