import { describe, expect, it } from 'vitest';
import { platform } from '../../src/drivers/provider/install/source.js';
import { createProject } from '../install/harness.js';
import { refusal } from '../support/refusal.js';
import { parseText } from '../support/test-blueprint.js';

describe.each([
  ['docker', 'kreuzwerker'],
  ['openstack', 'terraform-provider-openstack'],
])('the %s provider, which has moved to %s', (type, namespace) => {
  const source = `${namespace}/${type}`;
  const program = `registry.terraform.io/hashicorp/${type}/1.0.0/${platform}/terraform-provider-${type}_v1.0.0`;

  it("is found in a plugin folder under HashiCorp's namespace, as no namesake is", async () => {
    const { put, install } = createProject();
    const executable = put(program, '');
    expect(await install({ source })).toMatchObject({ version: '1.0.0', executable });
    expect(await refusal(install({ source: `acme/${type}` }))).toMatchObject([
      { code: 'provider-not-found' },
    ]);
  });

  it('is one provider under both names', async () => {
    const { blueprint } = await parseText(
      `imports: ['provider:hashicorp/${type}?version=>=1', 'provider:${source}?version=<9']`,
    );
    expect(blueprint?.providers).toMatchObject([{ source, version: '>=1, <9' }]);
  });
});
