import { describe, expect, it } from 'vitest';
import { commandWords } from '../../src/catalog/docker/mapping/command-words.js';
import { dockerSupport } from '../../src/catalog/docker/mapping/family.js';
import type { MappedResource } from '../../src/catalog/mapping.js';
import { diagnosticsOf } from '../../src/model/diagnostic.js';
import { mappedResources } from '../support/cloud-nodes.js';
import { workedOut } from '../support/mapped-nodes.js';

const client_config = { docker_host: 'engine.invalid', docker_rest_port: '2375' };

function resourcesOf(
  type: string,
  properties: object,
  rest: object = {},
): Promise<readonly MappedResource[]> {
  const node = { type: `cloudify.nodes.docker.${type}`, properties, ...rest };
  return mappedResources('docker', dockerSupport, `node_templates: ${JSON.stringify({ node })}`);
}

function container(container_args: object): object {
  return { client_config, resource_config: { image_tag: 'a', container_args } };
}

function image(resource_config: object): object {
  return { client_config, resource_config };
}

describe('a Docker node', () => {
  it.each([
    [client_config, 'tcp://engine.invalid:2375'],
    [
      { docker_host: 'engine.invalid', docker_sock_file: '/absent/a.sock' },
      'unix:///absent/a.sock',
    ],
  ])('has the engine of %j, whatever context the machine has', async (client, host) => {
    const [found] = await resourcesOf('container', { ...container({}), client_config: client });
    expect(workedOut(found?.connection.settings ?? null)).toEqual({ host, context: '' });
  });

  it('pairs volumes by position, with their modes', async () => {
    const args = { volumes: ['/a:ro,Z', '/b'], volumes_mapping: ['/srv/a', 'named'] };
    const [found] = await resourcesOf('container', container(args));
    expect(workedOut(found?.inputs['volumes'] ?? null)).toMatchObject([
      { host_path: '/srv/a', container_path: '/a', read_only: true, selinux_relabel: 'Z' },
      { host_path: null, volume_name: 'named', container_path: '/b', read_only: false },
    ]);
  });

  const stop = {
    implementation: 'docker.cloudify_docker.tasks.stop_container',
    inputs: { stop_command: 'undo' },
  };
  it.each<[string, string, object, object?]>([
    ['names no Docker engine', 'container', { resource_config: { image_tag: 'a' } }],
    ['needs an image_tag', 'container', image({})],
    [
      'container_args.healthcheck has no mapping',
      'container',
      container({ healthcheck: { retries: 1 } }),
    ],
    [
      'host_config.binds has no mapping',
      'container',
      container({ host_config: { binds: ['a:/b'] } }),
    ],
    ['auto_remove is not supported', 'container', container({ auto_remove: true })],
    ['entrypoint is not supported', 'container', container({ entrypoint: '' })],
    ['entrypoint is not supported', 'container', container({ entrypoint: [] })],
    ['must be of one length', 'container', container({ volumes: ['/a'] })],
    ['no mode but ro', 'container', container({ host_config: { volumes: ['/a:/b:shared'] } })],
    ['whole number of mebibytes', 'container', container({ mem_limit: '1500k' })],
    ["A host's port must be", 'container', container({ ports: { 80: ['127.0.0.1', 8080] } })],
    ['ends inside a quotation', 'container', container({ command: 'echo "a' })],
    [
      'stop_command is not supported',
      'container',
      container({}),
      { interfaces: { 'cloudify.interfaces.lifecycle': { stop } } },
    ],
    ['needs a tag', 'image', image({ image_content: 'FROM a' })],
    [
      'The Dockerfile app/Dockerfile does not exist',
      'image',
      image({ image_content: 'app/Dockerfile', tag: 'a' }),
    ],
    ['all_tags is not supported', 'image', image({ tag: 'a', pull_image: true, all_tags: true })],
    ['Install Docker by cloud-init', 'host', {}],
  ])('is refused with "%s"', async (text, type, properties, rest) => {
    const problems = await resourcesOf(type, properties, rest)
      .then((all) => all.map(({ inputs }) => workedOut(inputs)))
      .then(() => [], diagnosticsOf);
    expect(problems.map(({ message, hint }) => `${message} ${hint}`)).toEqual([
      expect.stringContaining(text),
    ]);
  });
});

it.each([
  [' ls  -l\n/ ', ['ls', '-l', '/']],
  [`sh -c 'echo "$A"' b"c d"'e'`, ['sh', '-c', 'echo "$A"', 'bc de']],
  [String.raw`a\ b "\"\$\\" # c`, ['a b', '"\\$\\', '#', 'c']],
])('divides the command %j as shlex does', (command, words) => {
  expect(commandWords(command)).toEqual(words);
});
