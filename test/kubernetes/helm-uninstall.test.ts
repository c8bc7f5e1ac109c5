import { expect, it } from 'vitest';
import { describeWith } from '../support/programs.js';
import { configMap, definition, local, Release, useFolders } from './helm/harness.js';
import { useCluster } from './objects-harness.js';

const plain = { 'templates/a.yaml': configMap('', 'a: "{{ .Values.a }}"') };
const edited = { set: [{ name: 'a', value: 'b' }] };

describeWith(['kubernetes'], 'uninstalling a Helm release', () => {
  const cluster = useCluster();
  const folder = useFolders();
  const release = () => new Release(cluster(), folder());
  const listed = async (name: string): Promise<unknown> =>
    JSON.parse(await cluster().helm('list', '-o', 'json', '--filter', `^${name}$`));

  it.each([
    ['anew', []],
    ['kept', ['--keep-history']],
  ])("spares someone else's of the same name (%s)", async (name, flags) => {
    const app = release();
    await app.apply(local(name, plain));
    await cluster().helm('uninstall', name, ...flags);
    await release().apply(local(name, plain));
    const warned = [{ code: 'release-recreated', severity: 'warning' }];
    expect(await app.destroy()).toMatchObject({ object: null, diagnostics: warned });
    expect(await app.apply(local(name, plain, edited))).toMatchObject({ preexisting: true });
    expect(app.warnings).toMatchObject(warned);
    await app.destroy();
    expect(await listed(name)).toMatchObject([{ status: 'deployed' }]);
  });

  it('still owns one that was upgraded and rolled back by hand', async () => {
    const app = release();
    await app.apply(local('ours', plain));
    await release().apply(local('ours', plain, edited));
    await cluster().helm('rollback', 'ours', '1');
    app.state = await app.read();
    await app.destroy();
    expect([app.warnings, await listed('ours')]).toEqual([[], []]);
  });

  it('names a kind that is gone, and succeeds once that is back', async () => {
    const [app, crds] = [release(), { 'crds/widget.yaml': definition }];
    const widget = 'apiVersion: example.test/v1\nkind: Widget\nmetadata: {name: g}\n';
    await app.apply(local('lost', { ...plain, ...crds, 'templates/g.yaml': widget }));
    await cluster().kubectl('delete', 'crd', 'widgets.example.test');
    const served = async () => (await cluster().request('GET', '/apis/example.test/v1')).status;
    await expect.poll(served).toBe(404);
    const message = expect.stringContaining('no longer serves Widget (example.test/v1)');
    expect(await app.destroy()).toMatchObject({
      object: app.state,
      diagnostics: [{ code: 'kind-not-served', message, hint: expect.stringContaining('back') }],
    });
    expect(await listed('lost')).toMatchObject([{ status: 'deployed' }]);

    await release().apply(local('kinds', crds));
    expect(await app.destroy()).toEqual({ object: null, diagnostics: [] });
    expect(await listed('lost')).toEqual([]);
  });
});
