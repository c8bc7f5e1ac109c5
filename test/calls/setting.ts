import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { createServer as createSecureServer, type ServerOptions } from 'node:https';
import { createServer as createListener, type AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { Project } from '../support/project.js';

export interface Received {
  /** `METHOD TARGET`. */
  readonly line: string;
  readonly headers: IncomingMessage['headers'];
  readonly body: string;
}

export type Handler = (request: Received, response: ServerResponse) => unknown;

export interface Service {
  readonly port: number;
  readonly server: Server;
  readonly received: Received[];
  /** The request lines since the last call. */
  takeLines(): string[];
}

/** What the handler returns is sent as JSON, unless that is the response or nothing. */
export async function serve(handle: Handler = () => ({}), tls?: ServerOptions): Promise<Service> {
  const received: Received[] = [];
  const listen = (incoming: IncomingMessage, response: ServerResponse): void => {
    void buffer(incoming).then((body) => {
      const line = `${incoming.method} ${incoming.url}`;
      const request = { line, headers: incoming.headers, body: body.toString() };
      received.push(request);
      const result = handle(request, response);
      if (result === undefined || result === response) return;
      response.setHeader('Content-Type', 'application/json').end(JSON.stringify(result));
    });
  };
  const server = tls ? createSecureServer(tls, listen) : createServer(listen);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  return { port, server, received, takeLines: () => received.splice(0).map(({ line }) => line) };
}

/** A second loopback address, at which a port hangs up on every caller. */
export async function brokenHost(port: number): Promise<string> {
  const host = '127.0.0.2';
  const listener = createListener((socket) => socket.destroy());
  await once(listener.listen(port, host), 'listening');
  onTestFinished(() => void listener.close());
  return host;
}

/** A project that imports the utilities plugin. */
export function projectOf(body: string, files: Readonly<Record<string, string>> = {}): Project {
  const imports = '[cloudify/types/types.yaml, "plugin:cloudify-utilities-plugin"]';
  const text = `tosca_definitions_version: cloudify_dsl_1_5\nimports: ${imports}\n${body}\n`;
  return new Project({ 'blueprint.yaml': text, ...files });
}

/** One Requests node, `api`, whose `create` runs `calls`. Its results are the output `saved`. */
export function requesting(
  port: number,
  calls: string,
  { inputs = {}, properties = {}, operation = {} }: Readonly<Record<string, object>> = {},
): Project {
  const create = { inputs: { template_file: 'calls.yaml', ...inputs }, ...operation };
  const api = {
    type: 'cloudify.nodes.rest.Requests',
    properties: { hosts: ['127.0.0.1'], port, ...properties },
    interfaces: { 'cloudify.interfaces.lifecycle': { create } },
  };
  const outputs = 'outputs: { saved: { value: { get_attribute: [api, result_properties] } } }';
  return projectOf(`node_templates: ${JSON.stringify({ api })}\n${outputs}`, {
    'calls.yaml': `rest_calls:${calls}\n`,
  });
}

export async function savedBy(project: Project): Promise<unknown> {
  return JSON.parse(await project.output('saved'));
}

/** All that a failing apply prints. */
export async function failureOf(project: Project, ...words: string[]): Promise<string> {
  const { code, stdout, stderr } = await project.run(
    ...(words.length > 0 ? words : ['apply', '--yes']),
  );
  if (code === 0) throw new Error(`The command succeeded:\n${stdout}`);
  return stdout + stderr;
}
