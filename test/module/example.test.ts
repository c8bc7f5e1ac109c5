import { cpSync, existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { describeWith, tofu } from '../support/programs.js';
import { Project } from '../support/project.js';
import { startSshd } from '../support/sshd.js';

describeWith(['tofu', 'local', 'random', 'remote'], 'the host example', () => {
  it('joins a key, a module, a Component and a script over SSH, and then plans nothing', async () => {
    const server = await startSshd();
    onTestFinished(() => server.close());
    const ours = new Project();
    cpSync(join(import.meta.dirname, '..', '..', 'examples', 'host'), ours.folder, {
      recursive: true,
    });
    ours.environment['PATH'] = `${dirname(tofu)}:${ours.environment['PATH']}`;
    const { user, port, folder } = server;
    const inputs = [
      '-i',
      JSON.stringify({ user, port, authorized_keys: join(folder, 'authorized_keys') }),
    ];

    expect(await ours.apply(...inputs)).toMatch(/runs on host .*: create/);
    const page = await ours.output('page');
    expect([dirname(page), readFileSync(page, 'utf8')]).toEqual([
      server.home,
      expect.stringMatching(/^Hello from \w+-\w+\.\n$/),
    ]);
    expect(await ours.must('plan', ...inputs)).toBe('No changes.\n');
    expect(ours.storedText()).not.toContain('PRIVATE KEY');
    await ours.must('destroy', '--yes', ...inputs);
    expect([existsSync(page), await ours.addresses(), await ours.json('secrets', 'list')]).toEqual([
      false,
      [],
      [],
    ]);
  });
});
