import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createConnector } from '../../src/drivers/kubernetes/connection/connector.js';
import { proxyFor } from '../../src/drivers/kubernetes/connection/proxy.js';
import { diagnosticsOf } from '../../src/model/diagnostic.js';
import { conceal } from '../../src/model/secret.js';
import { Literal, Secret, unknown, type ValueMap } from '../../src/model/value.js';
import { connectWith, folderWith, kubeconfigOf } from '../support/clusters/connection-kit.js';
import { describeWith, kubectl } from '../support/programs.js';

const server = 'https://127.0.0.1:1';
const pem = (word: string) => `-----BEGIN CERTIFICATE-----\n${word}\n-----END CERTIFICATE-----\n`;

const first = `\uFEFFapiVersion: v1
kind: Config
current-context: ""
preferences: {}
clusters:
- name: shared
  cluster: {server: "https://127.0.0.1:2/prefix", certificate-authority: pki/ca.crt}
users:
- name: shared
  user: {token: first, as: ann, as-groups: [dev], as-user-extra: {a/b: [c]}}
contexts:
- name: crossed
  context: {cluster: second, user: shared}
- name: "2024"
  context: {cluster: shared, user: second}
`.replaceAll('\n', '\r\n');
const second = {
  'current-context': 'crossed',
  clusters: [
    { name: 'shared', cluster: { server, 'tls-server-name': 'loses' } },
    {
      name: 'second',
      cluster: { server, 'certificate-authority': 'ca.crt', 'proxy-url': 'socks5://127.0.0.1:3' },
    },
  ],
  users: [
    { name: 'shared', user: { username: 'loses' } },
    { name: 'second', user: { tokenFile: '/token', exec: null } },
  ],
  contexts: [{ name: 'crossed', context: { cluster: 'shared', user: 'second' } }],
};

describeWith(['kubernetes'], 'the kubeconfig reader, beside kubectl', () => {
  it.each([
    ['a/config::missing:b/config:c:empty', undefined],
    ['a/config:b/config', '2024'],
    ['b/config:a/config', undefined],
    ['c:b/config', undefined],
    ['', undefined],
  ])('reads KUBECONFIG=%s with the context %s alike', async (KUBECONFIG, context) => {
    const folder = folderWith({
      'a/config': first,
      'a/pki/ca.crt': pem('a'),
      'b/config': JSON.stringify(second, null, '\t'),
      'b/ca.crt': pem('b'),
      c: kubeconfigOf(
        { server, 'insecure-skip-tls-verify': true },
        { username: 'u', password: 'p' },
      ),
      empty: '',
      '.kube/config': kubeconfigOf({ server }, { token: 'home' }, 'home'),
    });
    const environment = { HOME: folder, KUBECONFIG };
    const view = (...flags: string[]): unknown => {
      const args = ['config', 'view', '--minify', '--flatten', '--raw', '-o=json', ...flags];
      const text = execFileSync(kubectl, args, { env: environment, cwd: folder, encoding: 'utf8' });
      // The exported entries are named after the context.
      const naming = ['name', 'context'];
      return JSON.parse(text, (key, value: unknown) => (naming.includes(key) ? undefined : value));
    };
    const connected = connectWith(context ? { context } : {}, {
      environment,
      workingDirectory: folder,
    });
    writeFileSync(join(folder, 'ours'), JSON.stringify(await connected.kubeconfig()));
    expect(view('--kubeconfig=ours')).toEqual(view(...(context ? [`--context=${context}`] : [])));
  });
});

function connectorIn(files: Record<string, unknown> = {}) {
  const folder = folderWith(files);
  return {
    folder,
    ...createConnector({ environment: { HOME: folder }, workingDirectory: folder }),
  };
}

function mistakesIn(settings: ValueMap, files?: Record<string, unknown>): string {
  try {
    connectorIn(files).identify(settings);
  } catch (thrown) {
    const lines = diagnosticsOf(thrown).map((it) => `${it.code}: ${it.message} ${it.hint ?? ''}`);
    return lines.join('\n');
  }
  return '';
}

describe("a cluster's identity", () => {
  const home = { '.kube/config': kubeconfigOf({ server: 'HTTPS://Cluster.Test:443/k8s/' }) };
  const there = { server: 'https://cluster.test/k8s', context: 'main' };

  it.each<[ValueMap, ValueMap]>([
    [{}, there],
    [{ context: null, token: unknown, verify_tls: new Literal('boolean', false, 'no') }, there],
    [{ kubeconfig_content: conceal(JSON.stringify(home['.kube/config'])) }, there],
    [{ host: '127.0.0.1:1', verify_tls: 'false' }, { server }],
    [
      { host: server, context: 'main' },
      { server, context: 'main' },
    ],
    [{ host: server, kubeconfig: unknown }, { server }],
    [{ host: unknown }, { server: unknown }],
    [{ context: conceal(unknown) }, { server: unknown }],
    [{ kubeconfig_content: { clusters: [unknown] } }, { server: unknown }],
  ])('of %j is %j', (settings, identity) => {
    expect(connectorIn(home).identify(settings)).toEqual(identity);
  });

  it('keeps a secret host secret', () => {
    expect(connectorIn().identify({ host: conceal(server) })['server']).toBeInstanceOf(Secret);
  });

  it('stays the same for a command while the file changes', () => {
    const connector = connectorIn(home);
    connector.identify({});
    writeFileSync(join(connector.folder, '.kube/config'), JSON.stringify(kubeconfigOf({ server })));
    expect(connector.identify({})).toEqual(there);
  });

  const withUser = (user: ValueMap) => ({ kubeconfig_content: kubeconfigOf({ server }, user) });
  const twice = [{ name: 'a' }, { name: 'a' }];
  it.each<[ValueMap, RegExp]>([
    [{ context: 'mian' }, /^invalid-kubeconfig: There is no context "mian".*Did you mean "main"/],
    [{ kubeconfig: 'absent' }, /^invalid-kubeconfig: There is no kubeconfig at .*absent/],
    [{ kubeconfig: '.kube' }, /cannot be read \(EISDIR\)/],
    [{ hots: 'x', verify_tls: 'maybe' }, /^invalid-settings.*"host"\?\n.*must be true or false/],
    [{ host: '' }, /host must be an http or https URL/],
    [{ context: '' }, /context must not be empty/],
    [{ host: 'https://me:hunter2@127.0.0.1' }, /no user name or password/],
    [{ host: server, client_key: 'hunter2' }, /needs client_certificate/],
    [{ host: server, gcp_service_account: '{"hunter2' }, /is not JSON/],
    [{ kubeconfig: 'a', kubeconfig_content: 'b' }, /not both/],
    [{ kubeconfig_content: 'users: [hunter2' }, /line \d is not valid YAML/],
    [{ kubeconfig_content: 'hunter2' }, /the content must be a map/],
    [{ kubeconfig_content: { users: twice } }, /two users are named "a"/],
    [{ kubeconfig_content: {} }, /no current context/],
    [{ kubeconfig_content: { ...kubeconfigOf({ server }), users: null } }, /no user "main"/],
    [withUser({ token: ['hunter2'] }), /user\.token must be text/],
    [withUser({ token: 'hunter2', username: 'u', 'as-uid': '1' }), /cannot both.*\n.*need a user/],
    [withUser({ 'auth-provider': { name: 'gcp' } }), /"gcp" is not supported/],
    [withUser({ exec: { command: 'x', apiVersion: 'v1alpha1' } }), /exec\.apiVersion must be/],
  ])('is refused for %j', (settings, expected) => {
    const mistakes = mistakesIn(settings, home);
    expect(mistakes).toMatch(expected);
    expect(mistakes).not.toContain('hunter2');
  });

  it('is refused where there is no kubeconfig at all', () => {
    expect(mistakesIn({})).toMatch(/no kubeconfig at .*\.kube\/config\. Set KUBECONFIG/);
  });
});

describe('the choice of a proxy', () => {
  it.each([
    ['https://a.test', '', true],
    ['http://a.test', '', false],
    ['https://localhost', '', false],
    ['https://127.3.2.1', '', false],
    ['https://[::1]', '', false],
    ['https://a.test', 'x, *', false],
    ['https://a.test', 'A.test', false],
    ['https://b.a.test', 'a.test', false],
    ['https://ba.test', 'a.test', true],
    ['https://a.test', '.a.test', true],
    ['https://b.a.test', '*.a.test', false],
    ['https://a.test', 'a.test:443', false],
    ['https://a.test:6443', 'a.test:443', true],
    ['https://192.0.2.7', '192.0.2.0/24', false],
    ['https://192.0.2.7', '192.0.2.0/30,2.7,192.0.2.0/99', true],
    ['https://[2001:db8::1]', '[2001:db8:0::1]:443', false],
  ])('for %s with no_proxy=%s is %s', (url, no_proxy, isProxied) => {
    const proxy = proxyFor(new URL(url), { HTTPS_PROXY: 'proxy.test:3128', no_proxy });
    expect(proxy?.href).toBe(isProxied ? 'http://proxy.test:3128/' : undefined);
  });
});
