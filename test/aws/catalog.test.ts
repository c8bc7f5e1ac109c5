import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { awsFamily } from '../../src/catalog/aws/mapping/family.js';
import { clientFields } from '../../src/catalog/aws/mapping/client-config.js';
import { describeType } from '../../src/catalog/cloud/description.js';
import type { FieldTable } from '../../src/catalog/cloud/field-table.js';
import type { Shape } from '../../src/model/shape.js';
import { describeWith } from '../support/programs.js';
import { useProvider } from '../support/provider-host.js';

const root = join(import.meta.dirname, '..', '..');
const owed = join(root, '..', 'shared', 'specs', 'node-types.tsv');

/** The attributes that a table sets, and that the shape lacks or does not let a blueprint set. */
function strangers(table: FieldTable, shape: Shape | undefined, trail: string): string[] {
  return Object.values(table).flatMap((rule) => {
    const to = typeof rule === 'string' ? rule : 'to' in rule ? rule.to : undefined;
    const field = (to?.split('.') ?? []).reduce((outer, name) => outer?.fields?.get(name), shape);
    const name = to === undefined ? trail : `${trail}.${to}`;
    if (!field || (field.computed && !field.optional)) return [name];
    return typeof rule === 'object' && 'fields' in rule ? strangers(rule.fields, field, name) : [];
  });
}

describeWith(['aws'], "the AWS catalog's tables", () => {
  it('name only what the pinned provider has', async () => {
    const { shapes } = await useProvider('aws');
    const tables = [...awsFamily.types.values()].flatMap((type) =>
      'reason' in type ? [] : [{ type: type.resource, fields: {} }, ...(type.tables ?? [])],
    );
    const found = tables.flatMap((table) => {
      const name = table.type.replace(/^data\./, '');
      const mode = name === table.type ? ('mode' in table && table.mode) || 'managed' : 'data';
      const shape = shapes.find(mode, name);
      return shape ? strangers(table.fields, shape, table.type) : [table.type];
    });
    expect([...found, ...strangers(clientFields, shapes.settings, 'settings')]).toEqual([]);
    expect(strangers({ A: 'arn', B: 'colour' }, shapes.find('managed', 'aws_vpc'), 'x')).toEqual([
      'x.arn',
      'x.colour',
    ]);
  });
});

it.runIf(existsSync(owed))(
  'maps each AWS type that three public blueprints use, and most others',
  () => {
    const rows = readFileSync(owed, 'utf8')
      .split('\n')
      .map((line) => line.split('\t'));
    const fates = rows
      .filter(([family]) => family === 'aws')
      .map(([, name = '', , uses]) => ({
        name,
        uses: Number(uses),
        kind: describeType(awsFamily, [name])?.kind,
      }));
    expect(fates.filter(({ kind, uses }) => !kind || (kind === 'refused' && uses >= 3))).toEqual(
      [],
    );
    expect(fates.filter(({ kind }) => kind === 'refused').length).toBeLessThanOrEqual(8);
  },
);

it('has the page of AWS types that the catalog gives', async () => {
  const lines = [...awsFamily.types.keys()].toSorted().map((name) => {
    const it = describeType(awsFamily, [name]);
    const text =
      it?.kind === 'mapped'
        ? `\`${it.resource}\`, ${it.tested}. ${it.notes ?? ''}`
        : `refused. ${it?.reason} ${it?.wayOut}`;
    return `- **${name.replace('cloudify.nodes.aws.', '')}**: ${text.trim()}`;
  });
  const page = `# AWS types

Each type's main resource, and how far the tests take it. None has been run against AWS itself. The names
follow \`cloudify.nodes.aws.\`, and [AWS](aws.md) has what they share. This page is written from the catalog by
\`npx vitest run test/aws/catalog.test.ts --update\`.

${lines.join('\n')}
`;
  await expect(page).toMatchFileSnapshot(join(root, 'docs', 'aws-types.md'));
});
