import { describe, expect, it } from 'vitest';
import { mapText, resourceIn, workedOut } from '../../../test/support/mapped-nodes.js';
import { refusal } from '../../../test/support/refusal.js';
import { Call, inputsOf, termsOf } from '../../model/expression.js';
import type { Value } from '../../model/value.js';

function pod(config: string, rest = '', others = ''): string {
  return `node_templates:
  web:
    type: cloudify.kubernetes.resources.Pod
    properties: {definition: {metadata: {name: web}}, ${config && `client_config: ${config}`}}
    ${rest}
  ${others}`;
}

const host = 'https://192.0.2.1';
const managed = (prefix = 'cloudify.kubernetes.relationships') =>
  `relationships: [{type: ${prefix}.managed_by_master, target: master}]`;
const master = (rest: string): string =>
  `master: {type: cloudify.nodes.kubernetes.Master, ${rest}}`;

describe('client_config', () => {
  it.each<[string, Value]>([
    ['{configuration: {blueprint_file_name: kube/config}}', { kubeconfig: 'app/kube/config' }],
    [
      "{configuration: {manager_file_path: /etc/kube, file_content: ''}}",
      { kubeconfig: '/etc/kube' },
    ],
    [
      '{configuration: {file_content: {kind: Config}}}',
      { kubeconfig_content: { secret: { kind: 'Config' } } },
    ],
    [
      `{configuration: {api_options: {host: '${host}', api_key: k, ssl_ca_cert: ca.crt, cert_file: '-----BEGIN', verify_ssl: false, debug: false}}}`,
      {
        host,
        token: { secret: 'k' },
        ca_certificate: 'app/ca.crt',
        client_certificate: '-----BEGIN',
        verify_tls: false,
      },
    ],
    [
      '{configuration: {file_content: c}, authentication: {gcp_service_account: g}}',
      { kubeconfig_content: { secret: 'c' }, gcp_service_account: { secret: 'g' } },
    ],
  ])('maps %s', async (config, settings) => {
    const { connection } = await resourceIn(pod(config));
    expect(connection).toMatchObject({ driver: 'kubernetes', name: 'web' });
    expect(workedOut(connection.settings)).toEqual(settings);
  });

  it.each(['', '{}', '{configuration: {}}'])(
    'takes the current context for "%s"',
    async (config) => {
      const { connection } = await resourceIn(pod(config));
      expect(connection).toEqual({ driver: 'kubernetes', name: '', settings: {}, isAmbient: true });
    },
  );

  it.each([
    ["{configuration: {file_content: ''}}", 'invalid-connection'],
    ['{configuration: {api_options: {api_key: k}}}', 'invalid-connection'],
    ['{get_input: empty}', 'invalid-connection'],
    ['{configuration: {get_input: misspelt}}', 'invalid-connection'],
    [
      '{configuration: {file_content: c}, authentication: {azure_service_account: {a: b}}}',
      'unsupported-operation',
    ],
  ])('refuses %s', async (config, code) => {
    const inputs = 'inputs: {empty: {default: {}}, misspelt: {default: {file_contents: c}}}';
    expect(await refusal(mapText(`${pod(config)}\n${inputs}`))).toMatchObject([{ code, line: 4 }]);
  });

  it('keeps a secret as a call that state can store', async () => {
    const { connection } = await resourceIn(
      pod(`{configuration: {api_options: {host: '${host}', api_key: {get_secret: k}}}}`),
    );
    const calls = termsOf(connection.settings).filter((term) => term instanceof Call);
    expect(calls.map(({ name }) => name)).toContain('get_secret');
    expect(calls.filter(({ compute }) => compute)).toEqual([]);
    expect(workedOut(connection.settings, { k: 'token' })).toEqual({
      host,
      token: { secret: 'token' },
    });
  });

  it('reads a whole configuration from a secret', async () => {
    const { settings } = (await resourceIn(pod('{configuration: {get_secret: c}}'))).connection;
    const c = JSON.stringify({ api_options: { host } });
    expect(workedOut(settings, { c })).toMatchObject({ host: { secret: host }, kubeconfig: null });
  });

  it.each<[string, Value]>([
    ['{get_attribute: [SELF, a]}', null],
    ['{get_attribute: [SELF, a]}', { host }],
    ['{configuration: {file_content: {get_attribute: [SELF, a]}}}', ''],
    ['{configuration: {get_secret: a}}', 'apiVersion: v1'],
  ])('never falls back to the current context when %s comes out as %j', async (config, a) => {
    const { settings } = (await resourceIn(pod(config))).connection;
    expect(() => workedOut(settings, { a })).toThrow(/client.config/);
  });

  it('names the inputs that feed credentials', async () => {
    const config =
      '{configuration: {api_options: {host: {get_input: h}, api_key: {get_input: k}}}}';
    const { sensitive } = await resourceIn(
      `${pod(config)}\ninputs: {h: {default: a}, k: {default: b}}`,
    );
    expect(inputsOf(sensitive)).toEqual(['k']);
  });
});

describe('a Master', () => {
  const configured = master('properties: {configuration: {manager_file_path: /m}}');

  it.each([managed(), managed('cloudify.relationships.kubernetes')])(
    'is reached by %s',
    async (link) => {
      const { resources, warnings } = await mapText(
        pod('{configuration: {file_content: c}}', link, configured),
      );
      expect(resources).toMatchObject([
        { connection: { name: 'master', settings: { kubeconfig: '/m' } } },
      ]);
      expect(warnings).toMatchObject([{ code: 'unused-connection' }]);
    },
  );

  it('may be configured by its scripts', async () => {
    const scripted = master('interfaces: {cloudify.interfaces.lifecycle: {start: up.sh}}');
    const { connection } = await resourceIn(pod('', managed(), scripted), {
      files: { 'up.sh': '' },
    });
    const known = { configuration: { api_options: { host } }, authentication: null };
    expect(workedOut(connection.settings, known)).toMatchObject({ host });
    expect(() => workedOut(connection.settings, { ...known, configuration: null })).toThrow(
      'no cluster',
    );
  });

  it('gives way to the fleet, with one warning a node', async () => {
    const cluster = {
      id: 'a+b',
      provider: 'a',
      name: 'b',
      labels: [],
      kubeconfig: 'k',
      context: null,
      cordoned: false,
      inputs: {},
    };
    const scaled = `${managed()}\n    capabilities: {scalable: {properties: {default_instances: 2}}}`;
    const { resources, warnings } = await mapText(pod('', scaled, configured), { cluster });
    const connection = { driver: 'kubernetes', name: 'a+b', settings: { kubeconfig: 'k' } };
    expect(resources.map((it) => it.connection)).toEqual([connection, connection]);
    expect(warnings).toHaveLength(1);
  });
});
