import { readdirSync } from 'node:fs';
import { expect } from 'vitest';
import { blueprint, type Project } from '../support/project.js';
import { pulumiFaults, type PulumiExport } from '../support/pulumi.js';

interface Status {
  pending: { address: string; operation: string }[];
}

/**
 * Each generation deletes a third of the files of the one before, adds as many, and replaces some.
 * It also replaces an id that a file holds, and swaps a script's node for another.
 */
export function generation(number: number, size = 12): Record<'blueprint.yaml' | 'job.sh', string> {
  const files = Array.from({ length: size }, (_, index) => {
    const n = (number * size) / 3 + index;
    const name = n % 4 === 0 ? `f${n}-${number}` : `f${n}`;
    return `  f${n}: { type: local_file, properties: { filename: out/${name}, content: x } }\n`;
  });
  const nodes = `
node_templates:
  id: { type: random_id, properties: { byte_length: 4, keepers: { n: '${number}' } } }
  named:
    type: local_file
    properties: { filename: out/named-${number}, content: { get_attribute: [id, hex] } }
  job${number}:
    type: cloudify.nodes.Root
    relationships: [{ type: cloudify.relationships.depends_on, target: named }]
    interfaces:
      cloudify.interfaces.lifecycle:
        create: { implementation: job.sh, inputs: { n: ${number} } }
${files.join('')}`;
  return { 'blueprint.yaml': blueprint(['local', 'random'], nodes), 'job.sh': 'echo $n >> jobs' };
}

export function filesOf(ours: Project): string[] {
  return ours.has('out') ? readdirSync(ours.path('out')) : [];
}

/** State is valid, and has each file as a resource or as a pending operation. */
export async function expectTracked(ours: Project): Promise<void> {
  const exported = await ours.must('state', 'export');
  expect(pulumiFaults(exported)).toEqual([]);
  const { resources, pending_operations: pending = [] } = (JSON.parse(exported) as PulumiExport)
    .deployment;
  const records = [...resources, ...pending.map(({ resource }) => resource)];
  const tracked = new Set(records.map(({ inputs }) => inputs?.['filename']));
  expect(filesOf(ours).filter((name) => !tracked.has(`out/${name}`))).toEqual([]);
}

/** Recovers and applies. The job has then run once, unless a person said to run it again. */
export async function expectConverges(ours: Project, size = 12): Promise<Status['pending']> {
  const { pending } = await ours.json<Status>('status');
  const verdicts = pending.flatMap(({ address, operation }) => {
    if (address.startsWith('topoplan_operation')) return ['--rerun', address];
    return operation === 'create' ? ['--not-created', address] : [];
  });
  if (verdicts.length > 0) {
    expect((await ours.run('apply', '--yes')).code).toBe(4);
    await ours.must('recover', ...verdicts);
  }
  await ours.apply();
  expect([await ours.must('plan'), filesOf(ours).length]).toEqual(['No changes.\n', size + 1]);
  expect(verdicts.includes('--rerun') ? [1, 2] : [1]).toContain(ours.takeLines('jobs').length);
  return pending;
}
