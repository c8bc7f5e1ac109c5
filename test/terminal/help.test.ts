import type { Command } from 'commander';
import { format } from 'prettier';
import { expect, it } from 'vitest';
import { helpExamples } from '../../src/cli/help-examples.js';
import { createProgram } from '../../src/cli/program.js';
import { leavesOf, pathOf } from '../../src/cli/words.js';
import { commandIn } from '../support/command-line.js';
import { Project } from '../support/project.js';

const commands = leavesOf(createProgram());

it.each(commands.map(pathOf))('has examples of "%s" that the parser takes', (path) => {
  expect(new Set(helpExamples[path]?.map(commandIn))).toEqual(new Set([path]));
});

it('ends the help of a command with its example', async () => {
  expect(await new Project().must('help', 'state', 'mv')).toMatch(
    /\nExample:\n {2}topoplan state mv web frontend\n$/,
  );
});

it.each([
  ['apply -auto-approve', 'Write it with two dashes: --auto-approve'],
  ['plan -destroy', 'Write it with two dashes: --destroy'],
  ['plan -detailed-exitcode -out=x', '--out'],
  ['apply -destroy', '"topoplan destroy"'],
  ['plan -input=false', 'nothing is asked'],
  ['plan -var password=hunter2', 'Use -i'],
  ['plan --var=password=hunter2', 'Use -i'],
  ['-chdir=x plan', 'Use -C'],
  ['plan -refresh=false', '--no-refresh'],
  ['-version', '--version'],
  ['executions start install -d shop', 'apply, destroy, run'],
  ['-d shop deployments outputs', '"topoplan output"'],
  ['blueprints upload -b shop x.yaml', 'Nothing is uploaded'],
  ['secrets create key -s hunter2', '"topoplan secrets set NAME"'],
  ['state pull', '"topoplan state export"'],
  ['version', '--version'],
  ['install -b shop', 'by its file or folder'],
  ['plna', 'Did you mean plan?'],
])('points from "%s" to our words', async (line, pointer) => {
  const { code, stdout, stderr } = await new Project().run(...line.split(' '));
  expect([code, stdout]).toEqual([1, '']);
  expect(stderr).toContain(pointer);
  expect(stderr).not.toContain('hunter2');
});

it('still takes a value that is joined to its flag, or looks like one', async () => {
  const project = new Project();
  await project.must('init');
  expect(await project.must('plan', '-dprod', '--out', '-out', '-igreeting=-var')).toContain(
    '-var',
  );
});

function flagTable(command: Command): string[] {
  const help = command.createHelp();
  const cell = (text: string): string => text.replace(/[|<*_[]/g, '\\$&');
  const rows = [
    ...command.registeredArguments
      .filter((it) => it.description || it.argChoices)
      .map((it) => `| \`${it.name()}\` | ${cell(help.argumentDescription(it))} |`),
    ...command.options.map((it) => `| \`${it.flags}\` | ${cell(help.optionDescription(it))} |`),
  ];
  return rows.length > 0 ? [['| Word | Meaning |', '| - | - |', ...rows].join('\n')] : [];
}

it('has a command reference that is up to date', async () => {
  const sections = commands.flatMap((command) => [
    `## ${pathOf(command)}`,
    `\`topoplan ${pathOf(command)} ${command.usage()}\`: ${command.description()}.` +
      command
        .aliases()
        .map((alias) => ` Also \`${alias}\`.`)
        .join(''),
    ...flagTable(command),
    ['```sh', ...(helpExamples[pathOf(command)] ?? []), '```'].join('\n'),
  ]);
  const page = [
    '# Command reference',
    'This page is generated from `--help`, by `npm test -- test/terminal/help --update`. [Commands](commands.md) has the JSON, the manifest and the exit codes. Every command takes these flags:',
    ...flagTable(createProgram()),
    ...sections,
  ];
  const text = await format(page.join('\n\n'), { parser: 'markdown' });
  await expect(text).toMatchFileSnapshot('../../docs/command-reference.md');
});
