import { describe, expect, it } from 'vitest';
import { builtInLibrary } from './library.js';

const repositories = 'https://raw.githubusercontent.com/cloudify-cosmo';

describe('builtInLibrary', () => {
  it.each([
    'cloudify/types/types.yaml',
    'cloudify/types/types_1_4.yaml',
    'http://www.getcloudify.org/spec/cloudify/4.5/types.yaml',
    'https://cloudify.co/spec/cloudify/6.4.0/types.yaml',
    `${repositories}/cloudify-manager/5.0.0/resources/rest-service/cloudify/types/types.yaml`,
  ])('has the base types at %s', (reference) => {
    expect(builtInLibrary.find(reference)?.kind).toBe('base');
  });

  it.each([
    'plugin:cloudify-diamond-plugin?version= >=1.3',
    'http://www.getcloudify.org/spec/diamond-plugin/1.3.6/plugin.yaml',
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

  it.each(['types.yaml', 'plugin.yaml', 'https://example.com/spec/cloudify/4.5/types.yaml'])(
    'leaves %s to be read as a file',
    (reference) => {
      expect(builtInLibrary.find(reference)).toBeUndefined();
    },
  );
});
