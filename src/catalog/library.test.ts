import { describe, expect, it } from 'vitest';
import type { Declarations } from '../model/library.js';
import { builtInLibrary } from './library.js';

const repositories = 'https://raw.githubusercontent.com/cloudify-cosmo';

async function declarationsAt(reference: string): Promise<Declarations | undefined> {
  const entry = builtInLibrary.find(reference);
  return entry?.kind === 'plugin' ? entry.load() : undefined;
}

describe('builtInLibrary', () => {
  it.each([
    'cloudify/types/types.yaml',
    'cloudify/types/types_1_4.yaml',
    'http://www.getcloudify.org/spec/cloudify/4.5/types.yaml',
    'file:///opt/manager/resources/spec/cloudify/4.5/types.yaml',
    'https://cloudify.co/spec/cloudify/6.4.0/types.yaml',
    `${repositories}/cloudify-manager/5.0.0/resources/rest-service/cloudify/types/types.yaml`,
  ])('has the base types at %s', (reference) => {
    expect(builtInLibrary.find(reference)?.kind).toBe('base');
  });

  it.each([
    'plugin:cloudify-diamond-plugin?version= >=1.3',
    'http://www.getcloudify.org/spec/diamond-plugin/1.3.6/plugin.yaml',
    'https://raw.github.com/cloudify-examples/cloudify-diamond-plugin/master/plugin.yaml',
    `${repositories}/cloudify-diamond-plugin/1.3.6/plugin.yaml`,
  ])('names the unsupported plugin in %s', (reference) => {
    const name = 'cloudify-diamond-plugin';
    expect(builtInLibrary.find(reference)).toEqual({ kind: 'unsupported', name });
  });

  it.each([
    'plugin:cloudify-openstack-plugin?version= >=3.2',
    'http://getcloudify.org.s3.amazonaws.com/spec/openstack-plugin/2.0.1/plugin.yaml',
    `${repositories}/cloudify-openstack-plugin/master/plugin.yaml`,
    `${repositories}/cloudify-openstack-plugin/3.2.7/compat.yaml`,
  ])('has the plugin at %s', (reference) => {
    const name = 'cloudify-openstack-plugin';
    expect(builtInLibrary.find(reference)).toMatchObject({ kind: 'plugin', name });
  });

  it.each([
    `${repositories}/cloudify-openstack-plugin/refs/tags/2.14.7/plugin.yaml`,
    'https://github.com/cloudify-cosmo/cloudify-openstack-plugin/raw/refs/tags/2.14.7/plugin.yaml',
  ])('takes the release from %s', async (reference) => {
    const pinned = await declarationsAt('plugin:cloudify-openstack-plugin?version=2.14.7');
    expect(pinned).not.toEqual(await declarationsAt('plugin:cloudify-openstack-plugin'));
    expect(await declarationsAt(reference)).toEqual(pinned);
  });

  it.each(['types.yaml', 'plugin.yaml', 'https://example.com/spec/cloudify/4.5/types.yaml'])(
    'leaves %s to be read as a file',
    (reference) => {
      expect(builtInLibrary.find(reference)).toBeUndefined();
    },
  );
});
