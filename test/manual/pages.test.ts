import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { commandIn } from '../support/command-line.js';
import { describeWith } from '../support/programs.js';
import { Project } from '../support/project.js';
import { installCommand, runShell } from '../support/shell.js';
import { blocksOf, pages, proseOf, root, textOf } from './pages.js';

function anchorsOf(page: string): string[] {
  return [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, title = '']) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

it('has no link that leads nowhere, and lists each page in the README', () => {
  const broken = pages.flatMap((page) =>
    [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(
      ([link, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        const isThere =
          existsSync(join(root, target)) && (!anchor || anchorsOf(target).includes(anchor));
        return isThere ? [] : `${page}: ${link}`;
      },
    ),
  );
  expect(broken).toEqual([]);
  expect(pages.slice(1).filter((page) => !textOf('README.md').includes(`(${page})`))).toEqual([]);
});

it('names only source files that exist', () => {
  const named = [...textOf('docs/architecture.md').matchAll(/`([\w-]+\/[\w./-]*)`/g)].map(
    ([, path = '']) => path,
  );
  const bases = ['', 'src', 'test', 'src/drivers', 'src/state', 'src/catalog/aws'];
  expect(named.length).toBeGreaterThan(50);
  expect(named.filter((path) => !bases.some((base) => existsSync(join(root, base, path))))).toEqual(
    [],
  );
});

it('has only command lines that the parser takes', () => {
  const lines = pages
    .flatMap(blocksOf)
    .flatMap(({ language, text }) => (language === 'sh' ? text.split('\n') : []))
    .filter((line) => line.startsWith('topoplan '));
  expect(lines.length).toBeGreaterThan(50);
  expect(lines.filter((line) => !commandIn(line))).toEqual([]);
});

describeWith(['random', 'aws'], 'the manual', () => {
  it('has only whole blueprints that are valid', async () => {
    const files = pages.flatMap((page) =>
      blocksOf(page)
        .filter(({ text }) => text.includes('tosca_definitions_version'))
        .map(({ text }, index) => [`${page}.${index}.yaml`, text] as const),
    );
    const project = new Project(Object.fromEntries(files));
    for (const name of ['create', 'start', 'delete'])
      project.write(`docs/scripts/${name}.sh`, 'true');
    const { stdout, stderr } = await project.run('validate', ...files.map(([name]) => name));
    expect(stderr).toBe('');
    expect(stdout.match(/: valid, /g)).toHaveLength(files.length);
  });

  it('gets a new user started, as it is written', async () => {
    const project = new Project();
    installCommand(project);
    let printed = '';
    const missing: string[] = [];
    for (const { language, text } of blocksOf('docs/getting-started.md')) {
      if (language === 'yaml') project.write(text.slice('# '.length, text.indexOf('\n')), text);
      if (language === 'text' && !printed.includes(text)) missing.push(text, printed);
      if (language !== 'sh') continue;
      const { code, stdout, stderr } = await runShell(project, text);
      expect({ code, stderr }).toMatchObject({ code: 0 });
      printed = stdout + stderr;
    }
    expect([missing, await project.addresses()]).toEqual([[], []]);
  });

  it('has a program that works', async () => {
    const project = new Project();
    await project.must('init', '-C', 'shop');
    const [example] = blocksOf('docs/library.md');
    project.write(
      'use.mjs',
      example?.text.replace("'topoplan'", JSON.stringify(join(root, 'dist/index.js'))) ?? '',
    );
    const { stdout } = await runShell(project, 'node use.mjs');
    expect(stdout).toMatch(/Hello from a program.*kind: 'finished'.*path: {/s);
  });

  it('has an analyzer that works', async () => {
    const project = new Project({
      'policy/house.mjs': blocksOf('docs/writing-analyzers.md')[0]?.text ?? '',
      'plan.json': JSON.stringify({
        format_version: '1.2',
        resource_changes: [
          {
            address: 'aws_s3_bucket.logs',
            mode: 'managed',
            type: 'aws_s3_bucket',
            name: 'logs',
            change: { actions: ['create'], before: null, after: { tags: {} } },
          },
        ],
      }),
    });
    const { code, stdout } = await project.run(
      'analyze',
      'plan.json',
      '--analyzer',
      './policy/house.mjs',
    );
    expect([code, stdout]).toEqual([5, expect.stringContaining('It needs an Owner tag.')]);
  });
});
