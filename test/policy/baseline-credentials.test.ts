import { describe, expect, it } from 'vitest';
import { baseline } from '../../src/policy/baseline/index.js';
import { testAnalyzer, unknownValue } from '../../src/policy/kit/index.js';

// Put together here, so that no scanner takes this file for a leak.
const token = `ghp_${'a1B2'.repeat(9)}`;
const key = ['-----BEGIN RSA PRIVATE', `KEY-----\n${'Ab3/'.repeat(16)}\n`].join(' ');

describe('literal credentials', () => {
  it.each<[name: string, text: string, isSensitive: boolean, levels: string[]]>([
    ['command', `curl -H "Authorization: ${token}"`, false, ['mandatory']],
    ['content', key, false, ['mandatory']],
    ['content', Buffer.from(key).toString('base64'), false, ['mandatory']],
    ['url', 'postgres://shop:correct-horse@db/shop', true, ['mandatory']],
    ['url', 'postgres://shop:$(DB_PASSWORD)@db/shop', false, []],
    ['url', 'https://example.com:8443/people/@ada', false, []],
    ['DB_PASSWORD', 'correct-horse', false, ['mandatory']],
    ['DB_PASSWORD', '$(PASSWORD)', false, []],
    ['DB_PASSWORD', unknownValue, false, []],
    ['ALLOW_EMPTY_PASSWORD', 'yes', false, []],
    ['api_key', 'correct-horse', false, ['advisory']],
    ['existingSecret', 'shop-login', false, []],
    ['private_key', '~/.ssh/id_rsa', true, []],
    ['token', 'correct-horse', true, ['mandatory']],
    ['motto', 'correct-horse', true, ['advisory']],
    ['username', 'shop-admin', true, []],
    ['secret_key', 'mock_secret_key', true, []],
  ])('takes %s = %j, sensitive %s, as %j', async (name, text, isSensitive, levels) => {
    const path = ['install', 'create', 'inputs', name];
    const resource = {
      type: 'topoplan_operation',
      after: { install: { create: { inputs: { [name]: text } } } },
      sensitive: isSensitive ? [path] : [],
    };
    const findings = await testAnalyzer(baseline, [{ ...resource, literal: [path] }]);
    expect(findings.map(({ level }) => level)).toEqual(levels);
    expect(findings.map(({ property }) => property)).toEqual(levels.map(() => path.join('.')));
    expect(JSON.stringify(findings)).not.toMatch(/correct-horse|a1B2|Ab3|LS0t/);
    expect(await testAnalyzer(baseline, [resource])).toEqual([]);
  });

  it("looks in providers' settings", async () => {
    const settings = { region: 'eu-west-1', secret_key: 'correct-horse', token: unknownValue };
    const provider = {
      address: 'provider.aws',
      settings,
      sensitive: ['secret_key'],
      literal: [''],
    };
    expect(await testAnalyzer(baseline, [], { providers: [provider] })).toMatchObject([
      {
        rule: 'literal-provider-credential',
        level: 'mandatory',
        address: 'provider.aws',
        property: 'secret_key',
      },
    ]);
  });
});
