import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import {
  deployment,
  describeWithPulumi,
  housePack,
  packFolder,
  packOf,
  resource,
  surveyOf,
  usePack,
} from './pulumi-setting.js';

const bare = resource('aws_s3_bucket.bare', { bucket: 'bare', tags: null });
const recordPid = `require('fs').writeFileSync('pid', String(process.pid));`;

function isRunning(folder: string): boolean {
  try {
    return process.kill(Number(readFileSync(join(folder, 'pid'), 'utf8')), 0);
  } catch {
    return false;
  }
}

describeWithPulumi('starting a policy pack', () => {
  it('denies with the defaults of its schema, and counts what it cannot be shown', async () => {
    const pack = await usePack(housePack);
    const survey = surveyOf(
      bare,
      resource('aws_s3_bucket.tagged', { tags: { team: 'a' } }),
      resource('aws_s3_bucket.gone', null),
      resource('aws_s3_bucket.found', {}, { mode: 'data' }),
      resource('local_file.notes', {}),
      deployment('one', { replicas: 1 }),
      deployment('two', { replicas: 2 }),
    );
    pack.anticipate?.(bare);
    expect(pack.name).toBe('house-rules');
    expect(await pack.analyze(survey)).toEqual({
      unseen: 1,
      remarks: [
        {
          rule: 'bucket-tags',
          level: 'mandatory',
          address: 'aws_s3_bucket.bare',
          property: [],
          reason: 'Buckets have tags. This bucket has none.',
        },
        {
          rule: 'minimum-replicas',
          level: 'mandatory',
          address: 'kubernetes_manifest.one',
          property: [],
          reason: 'Deployments have enough replicas. This one has 1, and needs 2.',
        },
      ],
    });
  });

  it('puts `all` before named policies, and our configuration over that of the pack', async () => {
    const policy = (name: string) => `{ name: '${name}', description: '',
      configSchema: { properties: { a: { default: 1 }, b: { default: 1 }, c: { default: 1 } } },
      validateResource: (args, report) => report(Object.values(args.getConfig()).join()) }`;
    const initial = `{ first: { enforcementLevel: 'disabled', b: 2, c: 2 } }`;
    const folder = packOf(['first', 'second', 'third'].map(policy).join(), initial);
    const config = {
      second: 'remediate',
      all: 'advisory',
      first: { c: 3 },
      third: { enforcementLevel: 'disabled', d: 1 },
    };
    const log = vi.fn();
    const { remarks } = await (await usePack(folder, { config, log })).analyze(surveyOf(bare));
    expect(remarks).toMatchObject([
      { rule: 'first', level: 'advisory', reason: '1,2,3.' },
      { rule: 'second', level: 'mandatory', reason: '1,1,1.' },
    ]);
    expect(log).toHaveBeenCalledWith('The policy "third" declares no setting "d".', 'warning');
  });

  it('reports every mistake in the configuration', async () => {
    const config = { 'bucket-tag': 'advisory', all: 'strict', 'minimum-replicas': { replicas: 0 } };
    await expect(usePack(housePack, { config })).rejects.toThrow(
      [
        'The pack has no policy "bucket-tag". Did you mean "bucket-tags"?',
        'The level of "all" must be one of advisory, mandatory, disabled, remediate.',
        'The setting "minimum-replicas.replicas" must be >= 1.',
      ].join('\n'),
    );
  });

  it('runs TypeScript that prints before its port, and ends it', async () => {
    const folder = packFolder({
      'PulumiPolicy.yaml': '\uFEFFruntime:\r\n  name: nodejs\r\n',
      'index.ts': `import { PolicyPack } from '@pulumi/policy';
        import { getProject, getStack } from '@pulumi/pulumi';
        ${recordPid}
        const name: string = getProject() + '-' + getStack();
        console.log('loading');
        console.log(42);
        new PolicyPack(name, { policies: [] });`,
    });
    const log = vi.fn();
    const pack = await usePack(folder, { log });
    expect(pack.name).toBe('shop-dev');
    expect(log.mock.calls.map(([line]) => line as string).toSorted()).toEqual(['42', 'loading']);
    expect(isRunning(folder)).toBe(true);
    await pack.close();
    expect(isRunning(folder)).toBe(false);
  });

  it('says why a pack cannot start', async () => {
    const python = packFolder({ 'PulumiPolicy.yaml': 'runtime: python' });
    await expect(usePack(python)).rejects.toThrow('the runtime "python", and only "nodejs"');
    await expect(usePack(join(python, 'absent'))).rejects.toThrow(
      'PulumiPolicy.yaml does not exist',
    );
    const fresh = packFolder({});
    rmSync(join(fresh, 'node_modules'));
    await expect(usePack(fresh)).rejects.toThrow(`Run "npm install" in ${fresh}.`);
    const broken = packFolder({ 'index.js': 'throw new Error("no rules today")' });
    await expect(usePack(broken)).rejects.toThrow(/ended before it served.*no rules today/);
  });

  it('ends a start that hangs when the signal fires', async () => {
    const folder = packFolder({ 'index.js': `${recordPid} setInterval(() => {}, 1000);` });
    const ending = new AbortController();
    const starting = usePack(folder, { signal: ending.signal });
    await vi.waitUntil(() => existsSync(join(folder, 'pid')), { timeout: 120_000 });
    ending.abort();
    await expect(starting).rejects.toThrow('The pack ended before it served');
    expect(isRunning(folder)).toBe(false);
  });

  it('fails when a policy throws, or ends the pack', async () => {
    const pack = await usePack(
      packOf(`{ name: 'fragile', description: '', validateResource({ name }) {
        if (name === 'bare') throw new Error('out of luck');
        process.exit(7);
      } }`),
    );
    pack.anticipate?.(bare);
    await expect(pack.analyze(surveyOf(bare))).rejects.toThrow(/'fragile'.*Error: out of luck$/);
    await expect(pack.analyze(surveyOf(deployment('web', {})))).rejects.toThrow('(exit code 7)');
  });
});
