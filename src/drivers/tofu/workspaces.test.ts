import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { withPrivateFolder } from '../../plugin/private-folder.js';
import { Workspaces } from './workspaces.js';

function commitModule(repository: string, text: string): void {
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
  const git = (...words: string[]): unknown =>
    execFileSync('git', [...author, ...words], { cwd: repository });
  mkdirSync(repository, { recursive: true });
  writeFileSync(join(repository, 'main.tf'), text);
  git('init', '--quiet');
  git('add', '.');
  git('commit', '--quiet', '-m', 'one');
}

it('tells apart the repositories that two blueprints name by the same relative path', () =>
  withPrivateFolder('test', async (folder) => {
    const workspaces = new Workspaces({
      environment: { PATH: process.env['PATH'] ?? '' },
      workingDirectory: folder,
      cacheDirectory: folder,
      pluginDirectories: [],
      offline: true,
      abort: new AbortController().signal,
    });
    for (const blueprint of ['shop', 'bank']) {
      const repository = `${blueprint}/code`;
      commitModule(join(folder, repository), `# ${blueprint}`);
      const { files } = await workspaces.codeOf({ source: 'git::code', repository });
      expect(atob(files['main.tf'] ?? '')).toBe(`# ${blueprint}`);
    }
  }));
