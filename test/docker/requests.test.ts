import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { describeWith } from '../support/programs.js';
import { blueprint, Project } from '../support/project.js';
import { StandInEngine } from './engine.js';
import { jobNodes, onEngine, outputsOf, projectOf } from './setting.js';

describeWith(['docker'], 'what the provider asks of a stand-in engine', () => {
  it('is a build from the Dockerfile alone, one run over the files, and their removal', async () => {
    const engine = await StandInEngine.start();
    const outputs = outputsOf('job', 'run_result', 'exit_code', 'container');
    const project = projectOf(jobNodes(engine.port), { 'site.txt': 'hello\n' }, outputs);
    await project.apply();
    expect(engine.calls.splice(0)).toEqual([
      'POST /build t=job:1',
      'POST /containers/create',
      'POST /containers/c1/start',
    ]);
    expect(engine.contexts).toEqual([expect.stringContaining('FROM alpine\nRUN true')]);
    expect(engine.contexts[0]).not.toContain('site.txt');
    const [folder = ''] = readdirSync(project.path('tmp'));
    expect(project.read(`tmp/${folder}/site.txt`)).toBe('hello\n');
    expect(engine.containers.get('c1')?.HostConfig).toMatchObject({
      Binds: [`${project.path('tmp', folder)}:/work:rw`],
    });
    expect(await project.json('output')).toMatchObject({
      container: { value: 'c1' },
      run_result: { value: 'done\n' },
      exit_code: { value: 3 },
    });
    expect(await project.actions()).toEqual({});

    project.write('site.txt', 'changed\n');
    project.edit('blueprint.yaml', 'RUN true', 'RUN false');
    expect(Object.values(await project.actions())).toEqual(Array(4).fill('delete,create'));

    await project.must('destroy', '--yes');
    expect(engine.calls).toEqual(['DELETE /containers/c1 force=1', 'DELETE /images/job:1 force=1']);
    expect(
      [project.path('tmp'), project.path('.topoplan-build')].flatMap((it) => readdirSync(it)),
    ).toEqual([]);
  });

  it('is nothing for a checkout that lacks the written Dockerfile', async () => {
    const engine = await StandInEngine.start();
    const relationships = [{ type: 'cloudify.relationships.contained_in', target: 'image' }];
    const project = projectOf({
      image: onEngine(engine.port, 'image', { image_content: 'FROM alpine', tag: 'job:1' }),
      job: onEngine(engine.port, 'container', { image_tag: 'job:1' }, { relationships }),
    });
    await project.apply();
    project.remove('.topoplan-build');
    expect(await project.actions()).toEqual({ 'topoplan_file.image["Dockerfile"]': 'create' });
    project.edit('blueprint.yaml', 'alpine', 'debian');
    expect(await project.actions()).toMatchObject({ 'docker_container.job': 'delete,create' });
  });

  it('is asked of the engine that each instance of a scaled node names', async () => {
    const engines = [await StandInEngine.start(), await StandInEngine.start()];
    const ports = engines.map(({ port }) => port);
    const lifecycle = {
      create: {
        implementation: 'port.sh',
        inputs: { index: { get_attribute: ['SELF', 'node_instance_index'] } },
      },
    };
    const project = projectOf(
      {
        host: {
          type: 'cloudify.nodes.Root',
          capabilities: { scalable: { properties: { default_instances: 2 } } },
          interfaces: { 'cloudify.interfaces.lifecycle': lifecycle },
        },
        web: {
          type: 'cloudify.nodes.docker.container',
          provider: { disable_docker_daemon_check: true },
          properties: {
            client_config: {
              docker_host: '127.0.0.1',
              docker_rest_port: { get_attribute: ['host', 'port'] },
            },
            resource_config: { image_tag: 'nginx:1', container_args: { detach: true } },
          },
          relationships: [{ type: 'cloudify.relationships.contained_in', target: 'host' }],
        },
      },
      {
        'port.sh': `#!/bin/sh\nctx instance runtime-properties port "$((index % 2 ? ${ports.join(' : ')}))"\n`,
      },
    );
    await project.apply();
    expect(engines.map(({ containers }) => containers.size)).toEqual([1, 1]);
    expect(await project.actions()).toEqual({});
    project.edit('blueprint.yaml', '"default_instances":2', '"default_instances":1');
    await project.apply();
    expect(engines.map(({ containers }) => containers.size).toSorted((a, b) => a - b)).toEqual([
      0, 1,
    ]);
    await project.must('destroy', '--yes');
    expect(engines.map(({ containers }) => containers.size)).toEqual([0, 0]);
  });

  it("scales in a provider's own node on its engine, though a sibling's has the like", async () => {
    const engines = [await StandInEngine.start(), await StandInEngine.start()];
    const hosts = ['', ...engines.map(({ port }) => `tcp://127.0.0.1:${port}`)];
    const body = `inputs: { hosts: { default: ${JSON.stringify(hosts)} } }
node_templates:
  host: { type: cloudify.nodes.Root, instances: { deploy: 2 } }
  image:
    type: docker_image
    provider:
      disable_docker_daemon_check: true
      host: { get_input: [hosts, { get_attribute: [host, node_instance_index] }] }
    properties: { name: 'nginx:1' }
    relationships: [{ type: cloudify.relationships.contained_in, target: host }]
`;
    const project = new Project({ 'blueprint.yaml': blueprint(['kreuzwerker/docker'], body) });
    await project.apply();
    expect(engines.map(({ images }) => images.size)).toEqual([1, 1]);
    project.edit('blueprint.yaml', 'deploy: 2', 'deploy: 1');
    await project.apply();
    expect(engines.map(({ images }) => images.size)).toEqual([1, 0]);
    expect(await project.actions()).toEqual({});
  });

  it('gives a service time to stop, and keeps the image that it pulled', async () => {
    const engine = await StandInEngine.start();
    const container_args = { user: 'www', detach: true, environment: { A: 'b' } };
    const project = projectOf({
      image: onEngine(engine.port, 'image', { tag: 'nginx:1', pull_image: true }),
      web: onEngine(engine.port, 'container', { image_tag: 'nginx:1', container_args }),
    });
    await project.apply();
    expect(await project.run('plan')).toMatchObject({
      stdout: expect.stringContaining('No changes'),
      stderr: '',
    });
    project.edit('blueprint.yaml', '"user":"www",', '');
    expect((await project.run('plan')).stderr).toContain('the container keeps its user.');
    project.edit('blueprint.yaml', '{"A":"b"}', '{}');
    expect(await project.actions()).toEqual({ 'docker_container.web': 'delete,create' });

    engine.calls.length = 0;
    await project.must('destroy', '--yes');
    expect(engine.calls).toEqual([
      'POST /containers/c1/stop t=10',
      'DELETE /containers/c1 force=1',
    ]);
  });
});
