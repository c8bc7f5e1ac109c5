import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, it, onTestFinished } from 'vitest';
import { describeWith } from '../support/programs.js';
import { blueprint, Project } from '../support/project.js';
import { zipOf } from '../support/zip.js';
import { component, logScript, named, refused, scripted } from './projects.js';

const zipped = (files: Record<string, string | Buffer>): Buffer =>
  zipOf(Object.entries(files).map(([name, content]) => ({ name: `top/${name}`, content })));

const worker = (note: string): string =>
  blueprint([], `node_templates: { job: ${scripted('create', note)} }\n`);

describeWith(['random'], "a Component's blueprint", () => {
  it('comes from the manifest, or from the node that uploads its id', async () => {
    const byId = (id: string): string =>
      `{ type: cloudify.nodes.ServiceComponent, properties: { resource_config: { blueprint: { id: ${id}, external_resource: true } } } }`;
    const ours = new Project({
      'topoplan.yaml': 'blueprints: { listed: lib/named.yaml }\n',
      'lib/named.yaml': named,
      'blueprint.yaml': blueprint(
        [],
        `node_templates:
  a: ${byId('listed')}
  b: ${byId('uploaded')}
  upload:
    type: cloudify.nodes.Blueprint
    properties: { resource_config: { id: uploaded, blueprint_archive: lib, main_file_name: named.yaml } }
`,
      ),
    });
    expect(await ours.json('init')).toMatchObject({
      providers: [{ name: expect.stringContaining('random') as string }],
    });
    expect(Object.keys(await ours.actions())).toEqual([
      'module.a.random_id.id',
      'module.b.random_id.id',
    ]);
  });

  it('is carried by a saved plan and by history, from an archive within an archive', async () => {
    const ours = new Project({
      'blueprint.yaml': blueprint([], `node_templates: { app: ${component('app.zip')} }\n`),
    });
    const pack = (note: string): void =>
      writeFileSync(
        ours.path('app.zip'),
        zipped({
          'blueprint.yaml': blueprint(
            [],
            `node_templates: { part: ${component('part.zip', 'id: part')} }\n`,
          ),
          'part.zip': zipped({ 'blueprint.yaml': worker(note), 'log.sh': logScript }),
        }),
      );
    pack('one');
    await ours.must('plan', '--out', 'saved');
    ours.remove('app.zip');
    await ours.must('apply', 'saved');
    pack('two');
    await ours.apply();
    await ours.must('rollback', '1', '--yes');
    expect(ours.takeLines('log')).toEqual(
      ['one', 'two', 'one'].map((it) => `part job create ${it}`),
    );
  });

  it('is fetched once from a URL, and pinned', async () => {
    let archive = zipped({ 'blueprint.yaml': named });
    let requests = 0;
    const server = createServer((_, response) => {
      requests++;
      response.end(archive);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    const url = `"http://127.0.0.1:${(server.address() as AddressInfo).port}/latest?token=hunter2"`;
    const count = 'capabilities: { scalable: { properties: { default_instances: 3 } } }';
    const ours = new Project({
      'blueprint.yaml': blueprint([], `node_templates: { app: ${component(url, '', count)} }\n`),
    });
    Object.assign(ours.environment, { TOPOPLAN_OFFLINE: '', TOPOPLAN_HOME: ours.path('.home') });
    await ours.must('init');
    expect(Object.keys(await ours.actions('--offline'))).toHaveLength(3);
    expect(requests).toBe(1);

    archive = zipped({ 'blueprint.yaml': `${named}# changed\n` });
    ours.remove('.home');
    const stderr = await refused(ours, 1, 'plan');
    expect(stderr).toMatch(/\/latest has changed since .* pinned it/);
  });

  it('is audited with its parent, to which other deployments are unknown', async () => {
    const parent = (archive: string): string =>
      blueprint(
        [],
        `node_templates: { app: ${component(archive, 'inputs: { seed: { get_environment_capability: seed } }')} }
outputs: { far: { value: { get_capability: [far, away] } } }
`,
      );
    const ours = new Project({
      'ready.yaml': parent('named'),
      'absent.yaml': parent('built-later.zip'),
      'group.yaml': `${parent('named')}capabilities: { all: { value: { get_group_capability: [g, c] } } }\n`,
      'named/blueprint.yaml': named,
    });
    const { stdout } = await ours.run('audit', '.', '--json');
    expect(JSON.parse(stdout)).toMatchObject({
      blueprints: [
        {
          file: 'absent.yaml',
          status: 'unsupported',
          reasons: ['The archive built-later.zip does not exist.'],
        },
        { file: 'group.yaml', reasons: ['The function get_group_capability is not supported.'] },
        { file: 'named/blueprint.yaml', status: 'ready' },
        { file: 'ready.yaml', status: 'ready' },
      ],
    });
  });
});
