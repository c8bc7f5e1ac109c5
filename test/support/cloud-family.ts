import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import type { CloudFamily } from '../../src/catalog/cloud/cloud-type.js';
import { describeType, isBuiltIn } from '../../src/catalog/cloud/description.js';
import type { FieldTable } from '../../src/catalog/cloud/field-table.js';
import { builtInPlugins } from '../../src/catalog/plugins.js';
import type { Shape } from '../../src/model/shape.js';
import { describeWith, type ProviderName } from './programs.js';
import { useProvider } from './provider-host.js';

const root = join(import.meta.dirname, '..', '..');
const owed = join(root, '..', 'shared', 'specs', 'node-types.tsv');

export interface FamilyChecks {
  /** As in the list of owed types, and in the names of its plugin and its pages. */
  readonly name: string;
  readonly provider: ProviderName;
  /** What the page leaves off the start of each name. */
  readonly prefix: string;
  /** The owed types that public blueprints use, and that are refused all the same. */
  readonly refusedThoughUsed: readonly string[];
  /** The variables without which the provider might call out. */
  readonly confine?: () => Promise<Readonly<Record<string, string>>>;
}

/** What each family of cloud types must pass. */
export function describeFamily(family: CloudFamily, checks: FamilyChecks): void {
  describeWith([checks.provider], `the tables of the ${family.service} types`, () => {
    it('name only what the pinned provider has', async () => {
      const { shapes } = await useProvider(checks.provider, {
        environment: await checks.confine?.(),
      });
      const tables = [...family.types.values()].flatMap((type) =>
        'reason' in type ? [] : [{ type: type.resource, fields: {} }, ...(type.tables ?? [])],
      );
      const found = tables.flatMap((table) => {
        if (isBuiltIn(table.type)) return [];
        const name = table.type.replace(/^data\./, '');
        const mode = name === table.type ? ('mode' in table && table.mode) || 'managed' : 'data';
        const shape = shapes.find(mode, name);
        return shape ? strangers(table.fields, shape, table.type) : [table.type];
      });
      expect([...found, ...strangers(family.client, shapes.settings, 'settings')]).toEqual([]);
      expect(strangers({ A: 'colour' }, shapes.settings, 'x')).toEqual(['x.colour']);
    });
  });

  it.runIf(existsSync(owed))(
    `maps or refuses each ${family.service} type that is owed`,
    async () => {
      const rows = readFileSync(owed, 'utf8')
        .split('\n')
        .map((line) => line.split('\t'))
        .filter(([name]) => name === checks.name);
      const hierarchyOf = await hierarchies(checks.name);
      const fates = rows.map(([, name = '', , uses]) => ({
        name,
        isUsed: Number(uses) > 0,
        kind: describeType(family, hierarchyOf(name))?.kind,
      }));
      expect(fates.length).toBeGreaterThan(0);
      expect(fates.filter(({ kind }) => !kind)).toEqual([]);
      const refused = fates.filter(({ kind, isUsed }) => kind === 'refused' && isUsed);
      expect(refused.map(({ name }) => name)).toEqual(checks.refusedThoughUsed);
    },
  );

  it(`has the page of ${family.service} types that the catalog gives`, async () => {
    const file = join(root, 'docs', `${checks.name}-types.md`);
    await expect(pageOf(family, checks)).toMatchFileSnapshot(file);
  });
}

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

async function hierarchies(name: string): Promise<(type: string) => string[]> {
  const plugin = builtInPlugins.find((it) => it.name === `cloudify-${name}-plugin`);
  const nodeTypes = (await plugin?.load(undefined))?.nodeTypes ?? {};
  const hierarchyOf = (type: string): string[] => {
    const parent = nodeTypes[type]?.from;
    return [...(parent === undefined ? [] : hierarchyOf(parent)), type];
  };
  return hierarchyOf;
}

function pageOf(family: CloudFamily, { name, prefix }: FamilyChecks): string {
  const lines = [...family.types.keys()].toSorted().map((type) => {
    const found = describeType(family, [type]);
    const text =
      found?.kind === 'mapped'
        ? `\`${found.resource}\`, ${found.tested}. ${found.notes ?? ''}`
        : `refused. ${found?.reason} ${found?.wayOut}`;
    return `- **${type.replace(prefix, '')}**: ${text.trim()}`;
  });
  return `# ${family.service} types

Each type's main resource, and how far the tests take it. None has been run against ${family.service} itself. The names
follow \`${prefix}\`, and [${family.service}](${name}.md) has what they share. This page is written from the catalog by
\`npx vitest run test/${name}/catalog.test.ts --update\`.

${lines.join('\n')}
`;
}
