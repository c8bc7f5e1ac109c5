import { execFile } from 'node:child_process';
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { Project } from '../support/project.js';

const root = join(import.meta.dirname, '..', '..');

/** Without npm's own variables, which would point a nested npm back at the checkout. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !name.startsWith('npm_')),
);

async function run(cwd: string, program: string, ...words: string[]): Promise<string> {
  return (await promisify(execFile)(program, words, { cwd, env })).stdout;
}

/** A repository of the checkout's files as they are now, with nothing built or installed. */
async function repository(scratch: Project): Promise<string> {
  const folder = scratch.path('repository');
  const files = await run(
    root,
    'git',
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
  );
  const deleted = (await run(root, 'git', 'ls-files', '-z', '--deleted')).split('\0');
  for (const file of files.split('\0').filter((name) => name && !deleted.includes(name))) {
    cpSync(join(root, file), join(folder, file));
  }
  await run(folder, 'git', 'init', '--quiet');
  await run(folder, 'git', 'add', '.');
  await run(
    folder,
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.test',
    'commit',
    '-qm',
    'All',
  );
  return folder;
}

/** Runs the web server example, and gives its page, its second plan and what its destroy leaves. */
async function mainJob(scratch: Project, program: string): Promise<string[]> {
  const folder = scratch.path('example');
  cpSync(join(root, 'examples', 'web-server'), folder, { recursive: true });
  const topoplan = (...words: string[]): Promise<string> => run(folder, program, ...words);
  const seen: string[] = [];
  try {
    await topoplan('apply', '--yes', '-i', 'greeting=Installed');
    const page = await fetch((await topoplan('output', 'url')).trim());
    seen.push(await page.text(), await topoplan('plan', '-i', 'greeting=Installed'));
  } finally {
    await topoplan('destroy', '--yes');
  }
  return [...seen, await topoplan('state', 'list')];
}

const expected = ['Installed\n', 'No changes.\n', ''];

const scratchProject = (files = {}): Project => new Project(files, 'topoplan-package-');

it('runs the main job when installed from the packed tarball', async () => {
  const scratch = scratchProject();
  await run(
    scratch.folder,
    'npm',
    'pack',
    '--prefer-offline',
    `git+file://${await repository(scratch)}`,
  );
  const [tarball = ''] = readdirSync(scratch.folder).filter((name) => name.endsWith('.tgz'));
  await run(
    scratch.folder,
    'npm',
    'install',
    '--prefer-offline',
    '--global',
    '--prefix',
    scratch.path('prefix'),
    `./${tarball}`,
  );
  expect(await mainJob(scratch, scratch.path('prefix', 'bin', 'topoplan'))).toEqual(expected);
});

it('runs the main job, and gives a typed library, when installed from a git URL', async () => {
  const scratch = scratchProject({
    'user/package.json': '{ "type": "module" }',
    'user/use.ts': `import { apply, destroy, init, plan, TopoplanError } from 'topoplan';
const options = { directory: 'starter', inputs: [{ greeting: 'Hi' }] };
await init(options);
const created: number = (await plan(options)).summary.create;
const refusal = await apply(options).catch((thrown) => thrown instanceof TopoplanError && thrown.diagnostics[0]?.code);
const applied = await apply({ ...options, confirm: ({ hasChanges }) => hasChanges });
const destroyed = await destroy({ ...options, yes: true });
// @ts-expect-error: the options are typed.
const mistyped = () => plan({ target: 1 });
console.log(created, refusal, applied.outputs.path?.type, destroyed.summary.delete, typeof mistyped);
`,
  });
  const user = scratch.path('user');
  await run(user, 'npm', 'install', '--prefer-offline', `git+file://${await repository(scratch)}`);
  expect(await mainJob(scratch, join(user, 'node_modules', '.bin', 'topoplan'))).toEqual(expected);

  await run(
    user,
    join(root, 'node_modules', '.bin', 'tsc'),
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'es2023',
    'use.ts',
  );
  expect(await run(user, process.execPath, 'use.js')).toBe('1 not-approved string 1 function\n');
});
