import type { Shape, ValueType } from '../../model/shape.js';

/** How Pulumi's bridge shows the fields of one Terraform object, by their Terraform names. */
export type Layout = ReadonlyMap<string, Field>;

export interface Field {
  /** Pulumi's name for it. */
  readonly name: string;
  /** `single` is a list of at most one item, which Pulumi shows as that item. */
  readonly kind: 'string' | 'number' | 'bool' | 'dynamic' | 'list' | 'single' | 'map' | 'object';
  /** Who gives it a value. */
  readonly setter: 'user' | 'provider' | 'either';
  /** Of the object, or of each object in the list or map. */
  readonly fields?: Layout | undefined;
}

type Member = Pick<Shape, 'type' | 'maxItems' | 'fields' | 'computed' | 'optional'>;

/** The bridge's rules: a list's name is made plural unless a sibling has that name. */
export function layoutOf(members: ReadonlyMap<string, Member>): Layout {
  const layout = new Map<string, Field>();
  for (const [key, member] of members) {
    const kind = kindOf(member);
    const isPlural = kind === 'list' && !members.has(pluralOf(key));
    const inner = member.fields ?? membersOf(member.type);
    layout.set(key, {
      name: camelCase(isPlural ? pluralOf(key) : key),
      kind,
      setter: member.computed ? (member.optional ? 'either' : 'provider') : 'user',
      fields: inner && layoutOf(inner),
    });
  }
  return layout;
}

function kindOf({ type, maxItems }: Member): Field['kind'] {
  if (typeof type === 'string') return type;
  if (type[0] === 'map' || type[0] === 'object') return type[0];
  return maxItems === 1 ? 'single' : 'list';
}

function membersOf(type: ValueType): ReadonlyMap<string, Member> | undefined {
  if (typeof type === 'string' || type[0] === 'tuple') return undefined;
  if (type[0] !== 'object') return membersOf(type[1]);
  return new Map(Object.entries(type[1]).map(([key, inner]) => [key, { type: inner }]));
}

/** Takes names, and whether a list is single, from a provider's exceptions to the rules. */
export function withExceptions(layout: Layout, exceptions: Layout | undefined): Layout {
  const changed = new Map(layout);
  for (const [key, exception] of exceptions ?? []) {
    const field = layout.get(key);
    if (!field) continue;
    changed.set(key, {
      ...field,
      name: exception.name,
      kind: isSequence(field) && isSequence(exception) ? exception.kind : field.kind,
      fields: field.fields && withExceptions(field.fields, exception.fields),
    });
  }
  return changed;
}

function isSequence({ kind }: Field): boolean {
  return kind === 'list' || kind === 'single';
}

export function camelCase(name: string): string {
  return name.replace(/(?<=[^_])_+([^_])/g, (_, letter: string) => letter.toUpperCase());
}

/** Regular English only. Where the bridge's dictionary differs, the name is an exception. */
export function pluralOf(name: string): string {
  if (/(ss|x|ch|sh)$/.test(name)) return `${name}es`;
  if (/[^aeiou]y$/.test(name)) return `${name.slice(0, -1)}ies`;
  return name.endsWith('s') ? name : `${name}s`;
}
