import { expect, it } from 'vitest';
import { describeWith } from '../support/programs.js';
import { actionsIn } from '../support/project.js';
import {
  changeOf,
  filesNode,
  jobNodes,
  onEngine,
  outputsOf,
  projectOf,
  silentEngine,
} from './setting.js';

const site = { 'site.txt': 'hello\n' };

describeWith(['docker'], 'a plan of Docker nodes', () => {
  it('has an image, container files and a container', async () => {
    const project = projectOf(jobNodes(await silentEngine()), site, outputsOf('job', 'run_result'));
    const plan = await project.plan();
    expect(actionsIn(plan.resource_changes)).toEqual({
      'topoplan_file.image["Dockerfile"]': 'create',
      'docker_image.image': 'create',
      'topoplan_operation.files': 'create',
      'docker_container.job': 'create',
    });
    const dockerfile = changeOf(plan, 'topoplan_file.image["Dockerfile"]').after;
    expect(dockerfile).toMatchObject({ content: 'FROM alpine\nRUN true', mode: '600' });
    const context = String(dockerfile?.['path']).replace(/\/Dockerfile$/, '');
    expect(changeOf(plan, 'docker_image.image').after).toMatchObject({
      name: 'job:1',
      build: [{ context, dockerfile: 'Dockerfile', use_legacy_builder: true }],
      force_remove: true,
    });
    expect(changeOf(plan, 'topoplan_operation.files').after).toMatchObject({
      install: { create: { runs_on: 'this machine', inputs: { source: 'site.txt' } } },
    });
    expect(changeOf(plan, 'docker_container.job')).toMatchObject({
      after: {
        name: expect.stringMatching(/^job_\w{6}$/),
        image: 'job:1',
        command: ['sh', '-c', 'ls -l'],
        working_dir: '/work',
        env: ['STAGE=one', 'VERBOSE=False'],
        volumes: [{ container_path: '/work', read_only: false }],
        attach: true,
        logs: true,
        must_run: false,
        remove_volumes: false,
      },
      after_unknown: { volumes: [{ host_path: true }] },
    });
    const job = plan.configuration.root_module.resources.find((it) => it.address.endsWith('.job'));
    expect(job).toMatchObject({ depends_on: expect.arrayContaining(['docker_image.image']) });
    expect(JSON.stringify(job?.expressions)).toContain(
      'topoplan_operation.files.runtime_properties.destination',
    );
    expect(plan.output_changes['run_result']).toMatchObject({ after_unknown: true });
  });

  it('names as untried the types that were only planned, and not the one that was run', async () => {
    const project = projectOf(jobNodes(await silentEngine()), site);
    const { untried } = await project.json<{ untried: unknown }>('plan');
    expect(untried).toEqual([
      { type: 'cloudify.nodes.docker.container', service: 'Docker', tested: 'only planned' },
      { type: 'cloudify.nodes.docker.image', service: 'Docker', tested: 'only planned' },
    ]);
    const [, listed = ''] = (await project.must('plan')).split('Never run against their service:');
    expect(listed.match(/cloudify\.nodes\..*/g)).toEqual([
      'cloudify.nodes.docker.container: only planned',
      'cloudify.nodes.docker.image: only planned',
    ]);

    const run = projectOf({ files: filesNode({ source: 'site.txt' }) }, site);
    expect(await run.plan()).not.toHaveProperty('untried');
    expect(await run.must('plan')).not.toContain('Never run');
    const reference = await run.must('types', 'cloudify.nodes.docker.container_files');
    expect(reference).toMatch(/Tested +run for real\n/);
  });

  it("has each argument of a service in the provider's terms", async () => {
    const port = await silentEngine();
    const container_args = {
      name: 'web',
      detach: true,
      entrypoint: ['/init', 8],
      environment: ['A=1'],
      labels: { tier: 'front' },
      ports: { '443/tcp': { HostIp: '127.0.0.1', HostPort: '8443' }, 80: 8080, '53/udp': null },
      extra_hosts: { db: '192.0.2.5' },
      devices: ['/dev/fuse'],
      mem_limit: '1g',
      network: 'backend',
      cap_add: ['NET_ADMIN'],
      mounts: [{ Target: '/cache', Source: 'cache', Type: 'volume' }],
      ulimits: [{ Name: 'nofile', Soft: 1024, Hard: 2048 }],
      user: 'nobody',
      host_config: {
        user: 'www',
        cap_drop: ['MKNOD'],
        restart_policy: { Name: 'on-failure', MaximumRetryCount: 3 },
        log_config: { type: 'local', config: { 'max-file': '2' } },
        volumes: { '/srv/www': { bind: '/www', mode: 'ro' }, data: { bind: '/data' } },
      },
    };
    const plan = await projectOf(
      {
        web: onEngine(port, 'container', { image_tag: 'nginx:1', container_args }),
        pulled: onEngine(port, 'image', { tag: 'nginx:1', pull_image: true }),
        named: onEngine(port, 'image', { tag: 'nginx:1' }),
        built: onEngine(port, 'image', { tag: 'own:1', image_content: 'own/Dockerfile' }),
      },
      { 'own/Dockerfile': 'FROM scratch\r\n' },
    ).plan();
    expect(changeOf(plan, 'docker_container.web').after).toMatchObject({
      name: 'web',
      attach: false,
      destroy_grace_seconds: 10,
      entrypoint: ['/init', '8'],
      env: ['A=1'],
      labels: [{ label: 'tier', value: 'front' }],
      ports: [
        { internal: 53, protocol: 'udp' },
        { internal: 80, external: 8080, ip: '0.0.0.0' },
        { internal: 443, external: 8443, ip: '127.0.0.1' },
      ],
      host: [{ host: 'db', ip: '192.0.2.5' }],
      devices: [{ host_path: '/dev/fuse', container_path: '/dev/fuse', permissions: 'rwm' }],
      memory: 1024,
      memory_swap: 2048,
      network_mode: 'backend',
      capabilities: [{ add: ['NET_ADMIN'], drop: ['MKNOD'] }],
      mounts: [{ target: '/cache', source: 'cache', type: 'volume' }],
      ulimit: [{ name: 'nofile', soft: 1024, hard: 2048 }],
      user: 'www',
      restart: 'on-failure',
      max_retry_count: 3,
      log_driver: 'local',
      log_opts: { 'max-file': '2' },
      volumes: expect.arrayContaining([
        expect.objectContaining({ host_path: '/srv/www', container_path: '/www', read_only: true }),
        expect.objectContaining({ volume_name: 'data', container_path: '/data', read_only: false }),
      ]),
    });
    expect(changeOf(plan, 'docker_image.pulled').after).toMatchObject({
      name: 'nginx:1',
      keep_locally: true,
    });
    expect(changeOf(plan, 'topoplan_file.built["Dockerfile"]').after?.['content']).toBe(
      'FROM scratch\n',
    );
    expect(Object.keys(actionsIn(plan.resource_changes))).not.toContain('docker_image.named');
  });

  it('is ready in an audit that lacks the inputs', async () => {
    const port = await silentEngine();
    const config = { get_input: 'config' };
    const nodes = {
      image: onEngine(port, 'image', config),
      files: filesNode(config),
      job: onEngine(port, 'container', config),
    };
    const project = projectOf(nodes, {}, { inputs: { config: { type: 'dict' } } });
    const { blueprints } = await project.json<{ blueprints: object[] }>('audit', '.');
    expect(blueprints).toMatchObject([{ status: 'ready', reasons: [] }]);
  });
});
