import { formatJson } from '../model/json.js';
import type {
  OperationReference,
  PropertyReference,
  TypeReference,
  TypeSummary,
} from '../model/type-reference.js';
import { painter, plural, printable, type Paint } from './style.js';

const nouns: Record<TypeSummary['kind'], string> = {
  node: 'node type',
  relationship: 'relationship type',
  resource: 'resource type',
  'data-source': 'data source',
};

/** Each type on a line, under a heading for its family and kind. */
export function typeListText(types: readonly TypeSummary[], color: boolean): string {
  const paint = painter(color);
  const groups = new Map<string, { first: TypeSummary; lines: string[] }>();
  for (const type of types) {
    const key = `${type.family} ${type.kind}`;
    const group = groups.get(key) ?? { first: type, lines: [] };
    const mark = type.runnable ? '' : paint('dim', '  (validates only)');
    group.lines.push(`  ${printable(type.name)}${mark}`);
    groups.set(key, group);
  }
  return paragraphs(
    [...groups.values()].map(({ first, lines }) => [
      paint('bold', `${printable(first.family)}: ${plural(lines.length, nouns[first.kind])}`),
      ...lines,
    ]),
  );
}

export function typeText(type: TypeReference, color: boolean): string {
  const paint = painter(color);
  const section = (title: string, lines: readonly string[]): string[] =>
    lines.length === 0 ? [] : [paint('bold', title), ...lines];
  const facts = [
    ['Import', type.import ?? ''],
    ['Derives from', type.ancestors.join(', ')],
    ['Also spelled', type.spellings.join(', ')],
    ['Plan', verdictOn(type)],
    ...(type.cloud?.kind === 'mapped'
      ? [
          ['Becomes', `${type.cloud.resource}, of ${type.cloud.provider}`],
          [
            'Tested',
            type.cloud.tested + (type.cloud.isUntried ? ', and never run against the service' : ''),
          ],
          ['Notes', type.cloud.notes ?? ''],
        ]
      : []),
  ];
  const noun = `(${nouns[type.kind]}, ${printable(type.family)})`;
  return paragraphs([
    [
      `${paint('bold', printable(type.name))} ${noun}`,
      ...table(facts.filter(([, fact]) => fact !== '')),
    ],
    section('Properties', table(type.properties.flatMap((it) => propertyRows(it, '')))),
    section('Operations', operationLines(type.operations, paint)),
  ]);
}

function verdictOn({ runnable, operations, cloud }: TypeReference): string {
  if (cloud?.kind === 'refused') return `refuses this type. ${cloud.reason} ${cloud.wayOut}`;
  if (runnable) return 'can run this type';
  const lacking = operations.filter(({ runs, supported }) => runs && !supported);
  const names = new Set(lacking.map(({ name }) => name.replace(/^cloudify\.interfaces\./, '')));
  return `cannot run this type, which only validates. Not supported: ${[...names].join(', ')}`;
}

function propertyRows(property: PropertyReference, indent: string): string[][] {
  const { name, type, description, fields = [] } = property;
  const notes = [usageOf(property), property.sensitive ? ['sensitive'] : []].flat().join(', ');
  const comment = description?.trim() ? `  # ${description.trim().replace(/\s+/g, ' ')}` : '';
  return [
    [indent + name, type, notes + comment],
    ...fields.flatMap((field) => propertyRows(field, `${indent}  `)),
  ];
}

function usageOf(property: PropertyReference): string {
  if (property.default !== undefined) return `default: ${formatJson(property.default)}`;
  if (property.required) return 'required';
  if (property.readOnly) return 'computed';
  return property.computed ? 'optional, computed' : 'optional';
}

function operationLines(operations: readonly OperationReference[], paint: Paint): string[] {
  const groups = new Map<string, OperationReference[]>();
  for (const operation of operations) {
    const { name, side } = operation;
    const heading = name.slice(0, name.lastIndexOf('.')) + (side ? `, on the ${side}` : '');
    groups.set(heading, [...(groups.get(heading) ?? []), operation]);
  }
  return [...groups].flatMap(([heading, members]) => [
    `  ${printable(heading)}`,
    ...table(members.map(operationRow)).map((line, index) =>
      members[index]?.runs ? `  ${line}` : `  ${paint('dim', line)}`,
    ),
  ]);
}

function operationRow({ name, implementation, runs, supported }: OperationReference): string[] {
  const shown = implementation.trim().includes('\n') ? '(inline script)' : implementation.trim();
  const unsupported = supported ? '' : '  (not supported)';
  return [name.slice(name.lastIndexOf('.') + 1), shown + (runs ? unsupported : '  (not run)')];
}

/** A cell longer than this pushes only its own row to the right. */
const widestColumn = 48;

/** Indented rows, with their columns aligned. */
function table(rows: readonly (readonly string[])[]): string[] {
  const cells = rows.map((row) => row.map(printable));
  const widths: number[] = [];
  for (const [column, { length }] of cells.flatMap((row) => [...row.entries()])) {
    if (length <= widestColumn) widths[column] = Math.max(widths[column] ?? 0, length);
  }
  return cells.map((row) =>
    `  ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ')}`.trimEnd(),
  );
}

function paragraphs(blocks: readonly (readonly string[])[]): string {
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join('\n')}\n`)
    .join('\n');
}
