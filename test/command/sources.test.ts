import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { describe, expect, it, onTestFinished } from 'vitest';
import { blueprint, Project } from '../support/project.js';
import { zipOf } from '../support/zip.js';

describe('a URL import', () => {
  async function served(): Promise<{
    ours: Project;
    files: Map<string, string>;
    requests: string[];
  }> {
    const files = new Map([
      ['/lib/types.yaml', 'imports: [more.yaml]\n'],
      ['/lib/more.yaml', 'outputs: { word: { value: first } }\n'],
    ]);
    const requests: string[] = [];
    const server = createServer((request, response) => {
      const path = request.url?.split('?')[0] ?? '';
      requests.push(path);
      response.writeHead(files.has(path) ? 200 : 404).end(files.get(path));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/lib/types.yaml?token=hunter2`;
    const ours = new Project({ 'blueprint.yaml': blueprint([], `  - ${url}\n`) });
    Object.assign(ours.environment, { TOPOPLAN_OFFLINE: '', TOPOPLAN_HOME: ours.path('.home') });
    return { ours, files, requests };
  }

  it('is fetched once, with what it imports, and then comes from the cache', async () => {
    const { ours, files, requests } = await served();
    expect(await ours.must('plan')).toContain('word: "first"');
    files.set('/lib/more.yaml', 'outputs: { word: { value: second } }\n');
    requests.length = 0;
    expect(await ours.must('plan')).toContain('word: "first"');
    expect(await ours.must('plan', '--offline')).toContain('word: "first"');
    expect(requests.filter((path) => files.has(path))).toEqual([]);
    expect(ours.read('topoplan.lock.json')).not.toContain('hunter2');
  });

  it('is refused on another machine once it has changed, until it is upgraded', async () => {
    const { ours, files } = await served();
    await ours.must('init');
    ours.remove('.home');
    files.set('/lib/more.yaml', 'outputs: { word: { value: second } }\n');
    expect(await ours.run('plan')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('error[import-changed]'),
    });
    await ours.must('init', '--upgrade');
    expect(await ours.must('plan')).toContain('word: "second"');
  });

  it('is named when topoplan is offline, and never fetched by an audit', async () => {
    const { ours, requests } = await served();
    expect((await ours.run('validate', '--offline')).stderr).toMatch(
      /types.yaml is not cached.*\n {2}at blueprint.yaml:4/,
    );
    expect(await ours.json('audit', '.')).toMatchObject({
      blueprints: [{ status: 'unsupported' }],
    });
    expect([requests, ours.has('topoplan.lock.json')]).toEqual([[], false]);
  });
});

describe('an archive', () => {
  const files = {
    'app/blueprint.yaml': blueprint(
      [],
      `
node_templates:
  a: { type: cloudify.nodes.Root, interfaces: { cloudify.interfaces.lifecycle: { create: scripts/create.sh } } }
`,
    ),
    'app/other.yaml': blueprint([], 'node_templates:\n  b: { type: cloudify.nodes.Rot }\n'),
    'app/scripts/create.sh': 'ctx get_resource word.txt > result',
    'app/word.txt': 'packed',
  };
  function packed(name: string, contents: Record<string, string> = files): Project {
    const ours = new Project(contents);
    ours.environment['TOPOPLAN_HOME'] = ours.path('.home');
    const entries = Object.entries(contents).map(([path, content]) => ({ name: path, content }));
    if (name.endsWith('.zip'))
      writeFileSync(
        ours.path(name),
        zipOf([...entries, { name: '__MACOSX/app/._a', content: '' }]),
      );
    else
      execFileSync('tar', [name.endsWith('.tar') ? '-cf' : '-czf', name, 'app'], {
        cwd: ours.folder,
      });
    ours.remove('app');
    return ours;
  }

  it.each(['app.zip', 'app.tar', 'app.tar.gz', 'app.tgz'])(
    '%s applies, by way of a saved plan',
    async (name) => {
      const ours = packed(name);
      await ours.must('plan', name, '--out', 'saved');
      await ours.must('apply', 'saved');
      expect([ours.read('result'), await ours.must('plan', name)]).toEqual([
        'packed',
        'No changes.\n',
      ]);
    },
  );

  it('is named in the place of an error', async () => {
    expect((await packed('app.zip').run('validate', 'app.zip/other.yaml')).stderr).toContain(
      'at app.zip/other.yaml:5:',
    );
  });

  it('with several blueprints and no blueprint.yaml says how to choose', async () => {
    const ours = packed('app.zip', {
      'app/a.yaml': files['app/blueprint.yaml'],
      'app/b.yaml': files['app/other.yaml'],
    });
    expect((await ours.run('validate', 'app.zip')).stderr).toContain(
      'Name one of a.yaml, b.yaml, as in app.zip/a.yaml.',
    );
  });

  it.each(['bad.zip', 'bad.tar.gz', 'bad.tar.bz2', 'outside.zip', 'linked.tar'])(
    '%s is refused',
    async (name) => {
      const ours = new Project({ [name]: 'This is no archive. '.repeat(100) });
      ours.environment['TOPOPLAN_HOME'] = ours.path('.home');
      if (name === 'outside.zip')
        writeFileSync(ours.path(name), zipOf([{ name: '../blueprint.yaml', content: '' }]));
      if (name === 'linked.tar') {
        symlinkSync('elsewhere', ours.path('blueprint.yaml'));
        execFileSync('tar', ['-cf', name, 'blueprint.yaml'], { cwd: ours.folder });
      }
      expect(await ours.run('validate', name)).toMatchObject({
        code: 1,
        stderr: expect.stringContaining(`error[invalid-archive]: ${name} cannot be unpacked`),
      });
    },
  );
});
