import { createHash } from 'node:crypto';
import { expect, it } from 'vitest';
import { concealsMore } from '../../src/engine/secrecy.js';
import { formatJson } from '../../src/model/json.js';
import { valueAt } from '../../src/model/path.js';
import { conceal } from '../../src/model/secret.js';
import { Secret, unknown, type Value, type ValueMap } from '../../src/model/value.js';
import { describeWith } from '../support/programs.js';
import { childrenOf, configMap, local, Release, useFolders } from './helm/harness.js';
import { useCluster } from './objects-harness.js';

const password = 'hunter-two';
const base64 = (text: string): string => Buffer.from(text).toString('base64');
const sum = createHash('sha256').update(password).digest('hex');
const traces = new RegExp(`hunter|${base64(`u:${password}@h`)}|${sum.slice(0, 8)}`, 'i');
const secretly = { set: [{ name: 'pw', value: conceal(password) }] };
const transforms = `url: {{ printf "u:%s@h" .Values.pw | b64enc }}
  up: {{ .Values.pw | upper }}
  salted: {{ .Values.pw | upper }}{{ randAlpha 9 }}
  open: same`;
const summed = 'annotations: {sum: "{{ .Values.pw | sha256sum }}"}';
const secret = (data: string): string =>
  `apiVersion: v1\nkind: Secret\nmetadata: {name: "{{ .Release.Name }}"}\n${data}\n`;

describeWith(['kubernetes'], "a Helm release's secrets", () => {
  const cluster = useCluster();
  const folder = useFolders();
  const release = () => new Release(cluster(), folder());

  /** Plans, applies, reads, and plans again without helm. None of it may show a trace. */
  async function applyDiscreetly(app: Release, inputs: ValueMap): Promise<ValueMap> {
    const shown: Value[] = [(await app.plan(inputs)).object];
    const made = await app.apply(inputs);
    const { options } = app;
    app.options = { ...options, environment: { PATH: '' } };
    const again = await app.plan(inputs);
    expect([again.isChange, concealsMore(again.value, made)]).toEqual([false, false]);
    shown.push(app.state, await app.read(), again.object);
    app.options = options;
    expect(formatJson(shown)).not.toMatch(traces);
    return made;
  }

  it('are concealed however the chart transforms them, also after drift and a rollback', async () => {
    const files = {
      'templates/a.yaml': configMap('', transforms, summed),
      'templates/hook.yaml': configMap(
        '-h',
        transforms,
        'annotations: {helm.sh/hook: pre-install}',
      ),
      'templates/NOTES.txt': 'Use {{ .Values.pw | upper }}.',
    };
    const app = release();
    const made = await applyDiscreetly(app, local('mixed', files, secretly));
    for (const side of ['objects', 'live']) {
      expect(valueAt(made, [side, 'ConfigMap/mixed', 'data', 'open'])).toBe('same');
    }
    const patch = async (data: string) => {
      await cluster().kubectl('patch', 'configmap', 'mixed', '-p', `{"data": ${data}}`);
      app.state = await app.read();
    };
    await patch('{"up": null}');
    await patch('{"up": "HUNTER-TWO", "open": "edited"}');
    expect(formatJson(app.state)).not.toMatch(traces);
    expect(formatJson(app.state)).toContain('edited');

    await app.apply(local('mixed', { 'templates/a.yaml': configMap('', 'a: b') }, secretly));
    await cluster().helm('rollback', 'mixed', '1', '--force-conflicts');
    expect(formatJson(await app.read())).not.toMatch(traces);
  });

  it.each([
    ['refuses', `{{ if ne (sha256sum .Values.pw) "${sum}" }}{{ fail "no" }}{{ end }}`, ''],
    ['reshapes', `{{ if hasPrefix "h" .Values.pw }}${configMap('-x', transforms)}{{ end }}`, ''],
    ['keys', configMap('-x', '{{ .Values.pw | upper }}: a'), ''],
    ['names', '', '-{{ .Values.pw | sha256sum | trunc 8 }}'],
  ])('are concealed when the chart %s by their content', async (name, other, suffix) => {
    const files = { 'templates/a.yaml': configMap(suffix, transforms), 'templates/b.yaml': other };
    const app = release();
    const made = await applyDiscreetly(app, local(name, files, secretly));
    const parts = childrenOf(made).map(({ address }) => address.part);
    expect(parts.join()).toMatch(/^ConfigMap/);
    expect(parts.join()).not.toMatch(traces);
  });

  it('include a value that becomes one', async () => {
    const [app, files] = [release(), { 'templates/a.yaml': configMap('', transforms) }];
    await app.apply(local('later', files, { set: [{ name: 'pw', value: password }] }));
    const made = await applyDiscreetly(app, local('later', files, secretly));
    expect(valueAt(made, ['live', 'ConfigMap/later', 'data', 'up'])).toBeInstanceOf(Secret);
  });

  it('include the plain values that a Secret holds, but no switch and no name', async () => {
    const data = `stringData:
  a: {{ .Values.pw }}
  b: pg://u:{{ .Values.db.pw }}@h
  c: '{"auth": "{{ printf "u:%s" .Values.token | b64enc }}"}'
  d: "{{ .Values.tls }}"
  e: {{ .Values.app }}`;
    const files = {
      'templates/s.yaml': secret(data),
      'templates/a.yaml': configMap('', transforms),
    };
    const inputs = local('held', files, {
      values: [`pw: ${password}\ntls: true\napp: held\nimage: nginx\n`],
      set: [{ name: 'db.pw', value: 'hunter-three' }],
      flags: [{ name: 'set-string', value: 'token=hunter-four' }],
    });
    const app = release();
    const early = await app.plan({ ...inputs, timeout: unknown });
    expect(formatJson(early.object.inputs['values'] ?? null)).not.toMatch(traces);
    const made = await applyDiscreetly(app, inputs);
    const open = { tls: true, app: 'held', image: 'nginx' };
    expect(made).toMatchObject({ name: 'held', values: { ...open, pw: expect.any(Secret) } });
    const ignoring = await app.plan(inputs, { ignoreChanges: [['values']] });
    expect(ignoring).toMatchObject({ isChange: false, value: { values: open } });
    const seen = await app.command((session) => session.lookUp(app.subject, { name: 'held' }));
    expect(seen.value).toMatchObject({ values: open });
    expect(formatJson(seen)).not.toContain('hunter');
  });
});
