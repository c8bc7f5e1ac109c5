import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { describeWith } from '../support/programs.js';
import { blueprint, finished, Project, until } from '../support/project.js';

const grpcAnalyzer = join(import.meta.dirname, '..', 'support', 'grpc-analyzer.mjs');

interface Recorded {
  pid?: number;
  childPid?: number;
  method?: string;
  pkg?: string;
  type?: string;
  properties?: Record<string, unknown>;
}

function project(variables: Record<string, string>): Project {
  const shop = new Project({
    'blueprint.yaml': blueprint(
      ['local', 'random'],
      `node_templates:
  suffix: {type: random_id, properties: {byte_length: 2, prefix: made-}}
  note: {type: local_file, properties: {filename: note.txt, content: {get_attribute: [suffix, hex]}}}
`,
    ),
  });
  mkdirSync(shop.path('bin'));
  symlinkSync(grpcAnalyzer, shop.path('bin', 'analyzer-house'));
  const PATH = shop.path('bin') + delimiter + shop.environment['PATH'];
  Object.assign(shop.environment, { PATH, ANALYZER_RECORD: shop.path('calls'), ...variables });
  return shop;
}

function callsTo(shop: Project): Recorded[] {
  return shop.takeLines('calls').map((line) => JSON.parse(line) as Recorded);
}

describeWith(['local', 'random'], 'an analyzer on another gRPC implementation', () => {
  it('denies a plan', async () => {
    const shop = project({ ANALYZER_DENY_TYPE: 'local_file' });
    const { code, stderr } = await shop.run('apply', '--yes', '--analyzer', 'house');
    expect([code, stderr]).toEqual([
      5,
      expect.stringMatching(/house.*local_file is not allowed[^]*blueprint.yaml:8/),
    ]);
    expect(await shop.addresses()).toEqual([]);
  });

  it('is asked once about the whole, and again about what was unknown', async () => {
    const shop = project({});
    await shop.apply('--analyzer', 'house');
    const calls = callsTo(shop);
    const ofType = (type: string): unknown[] =>
      calls.filter((it) => it.type === type).map((it) => it.properties?.['content']);
    expect(calls.flatMap(({ pkg }) => pkg ?? [])).toEqual([
      pathToFileURL(shop.path('blueprint.yaml')).href,
    ]);
    expect(ofType('random_id')).toHaveLength(1);
    expect(ofType('local_file')).toEqual([
      '04da6b54-80e4-46f7-96ec-b56ff0331ba9',
      shop.read('note.txt'),
    ]);
  });

  it('is not waited for after an interrupt', async () => {
    const shop = project({ ANALYZER_FAULT: 'hang' });
    const child = shop.start('plan', '--analyzer', 'house', '--analyzer-timeout', '1h');
    const ending = finished(child);
    await until(() => shop.has('calls') && shop.read('calls').includes('local_file'));
    child.kill('SIGINT');
    expect(await ending).toMatchObject({ code: 1, stderr: expect.stringContaining('interrupted') });
  });

  it.each([
    ['hang', 'time limit of 3 s'],
    ['crash', 'out of cheese'],
    ['garbage', '"house" failed'],
  ])('denies after a %s, and leaves no process', async (fault, cause) => {
    const shop = project({ ANALYZER_FAULT: fault, ANALYZER_CHILD: '1' });
    const limit = fault === 'hang' ? ['--analyzer-timeout', '3s'] : [];
    const { code, stderr } = await shop.run('apply', '--yes', '--analyzer', 'house', ...limit);
    expect([code, stderr]).toEqual([5, expect.stringContaining(cause)]);
    const [{ pid, childPid } = {}] = callsTo(shop);
    expect([pid, childPid]).toEqual([expect.any(Number), expect.any(Number)]);
    await expect.poll(() => [pid, childPid].filter(isRunning)).toEqual([]);
  });
});

/** A process that has ended may wait to be reaped, and then has no command line. Linux only. */
function isRunning(pid: number | undefined): boolean {
  const file = `/proc/${pid}/cmdline`;
  return existsSync(file) && readFileSync(file).length > 0;
}
