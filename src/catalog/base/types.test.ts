import { describe, expect, it } from 'vitest';
import { parseText } from '../../../test/support/test-blueprint.js';
import { builtInLibrary } from '../library.js';

describe('the base types', () => {
  it.each([
    'agent_installer',
    'plugin_installer',
    'windows_agent_installer',
    'windows_plugin_installer',
  ])('declare %s, which hosts name up to release 3.2', async (plugin) => {
    const text = `imports: [http://www.getcloudify.org/spec/cloudify/3.2/types.yaml]
node_templates:
  host:
    type: cloudify.nodes.Compute
    interfaces: {cloudify.interfaces.worker_installer: {install: ${plugin}.tasks.install}}`;
    const { diagnostics } = await parseText(text, {}, { library: builtInLibrary });
    expect(diagnostics).toEqual([]);
  });
});
