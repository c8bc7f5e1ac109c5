import { mkdirSync } from 'node:fs';
import { serve } from '../support/loopback.js';
import { Project, type PlanJson, type ResourceChange } from '../support/project.js';

/** The port of an engine that has no answers, as a first plan asks it nothing. */
export function silentEngine(): Promise<number> {
  return serve((_, response) => response.writeHead(500).end());
}

export function blueprintOf(nodes: object, sections: object = {}): string {
  return JSON.stringify({
    tosca_definitions_version: 'cloudify_dsl_1_5',
    imports: ['cloudify/types/types.yaml', 'plugin:cloudify-docker-plugin'],
    ...sections,
    node_templates: nodes,
  });
}

/** Its temporary folder is its own `tmp`. */
export function projectOf(nodes: object, files = {}, sections: object = {}): Project {
  const project = new Project(
    { ...files, 'blueprint.yaml': blueprintOf(nodes, sections) },
    'docker-',
  );
  mkdirSync(project.path('tmp'));
  Object.assign(project.environment, { TMPDIR: project.path('tmp'), TOPOPLAN_SSH_WAIT: '0' });
  return project;
}

/** A node on the engine at that port of loopback. */
export function onEngine(port: number, type: string, config: object, rest: object = {}): object {
  return {
    type: `cloudify.nodes.docker.${type}`,
    provider: { disable_docker_daemon_check: true },
    properties: {
      client_config: { docker_host: '127.0.0.1', docker_rest_port: String(port) },
      resource_config: config,
    },
    ...rest,
  };
}

export function filesNode(config: object, rest: object = {}): object {
  const properties = { resource_config: config };
  return { type: 'cloudify.nodes.docker.container_files', properties, ...rest };
}

export function after(...targets: string[]): object {
  const type = 'cloudify.relationships.depends_on';
  return { relationships: targets.map((target) => ({ type, target })) };
}

/** An output for each of these attributes of a node, under its name. */
export function outputsOf(node: string, ...names: string[]): object {
  const entries = names.map((name) => [name, { value: { get_attribute: [node, name] } }]);
  return { outputs: Object.fromEntries(entries) };
}

export function changeOf(plan: PlanJson, address: string): ResourceChange['change'] {
  const found = plan.resource_changes.find((it) => it.address === address);
  if (!found) throw new Error(`The plan has no ${address}.`);
  return found.change;
}

/** The three types together, as public blueprints have them. */
export function jobNodes(port: number): object {
  const container_args = {
    command: 'sh -c "ls -l"',
    working_dir: '/work',
    environment: { STAGE: 'one', VERBOSE: false },
    volumes: ['/work'],
    volumes_mapping: [{ get_attribute: ['files', 'destination'] }],
  };
  return {
    image: onEngine(port, 'image', { image_content: 'FROM alpine\\nRUN true', tag: 'job:1' }),
    files: filesNode({ source: 'site.txt', docker_machine: { docker_ip: '127.0.0.1' } }),
    job: onEngine(
      port,
      'container',
      { image_tag: 'job:1', container_args },
      after('image', 'files'),
    ),
  };
}
