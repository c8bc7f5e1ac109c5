import { expect, it, onTestFinished } from 'vitest';
import { TestFleet } from '../fleet/shop.js';
import { startMoto } from '../support/moto.mjs';
import { describeWith } from '../support/programs.js';
import { Project } from '../support/project.js';

async function expectSettledAndRemoved(project: Project): Promise<void> {
  expect(await project.actions()).toEqual({});
  await project.must('destroy', '--yes');
  expect(await project.addresses()).toEqual([]);
}

it('runs the hello example, and writes no other over it', async () => {
  const project = new Project();
  await project.must('init', '--example', 'hello');
  await project.apply();
  const file = (await project.output('path')).split('/').at(-1) ?? '';
  expect(project.read(file)).toBe('Hello from topoplan\n');
  const refused = await project.run('init', '--example', 'fleet');
  expect([refused.code, project.has('fleet.yaml')]).toEqual([1, false]);
  await expectSettledAndRemoved(project);
  expect(project.has(file)).toBe(false);
});

describeWith(['local'], 'the policy example', () => {
  it('passes with its waiver, and denies what it says it does', async () => {
    const project = new Project();
    await project.must('init', '--example', 'policy');
    const denied = await project.run('plan', '-i', 'mode=0666');
    expect([denied.code, denied.stdout]).toEqual([
      5,
      expect.stringContaining('denied house/world-writable: local_file.settings'),
    ]);
    expect(await project.apply()).toContain('0 denied, 0 advisory, 1 waived');
    expect(project.read('out/settings.ini')).toBe('colour = blue\n');
    await expectSettledAndRemoved(project);
  });
});

describeWith(['aws', 'moto'], 'the AWS example', () => {
  it('makes its network, and is denied with port 22', async () => {
    const moto = await startMoto();
    onTestFinished(() => moto.stop());
    const project = new Project();
    Object.assign(project.environment, moto.environment);
    await project.must('init', '--example', 'aws');
    await project.apply();
    expect(await project.output('subnets')).toMatch(/"subnet-\w+",\s+"subnet-\w+"/);
    project.edit('blueprint.yaml', '_port: 443', '_port: 22');
    expect((await project.run('plan')).code).toBe(5);
    project.edit('blueprint.yaml', '_port: 22', '_port: 443');
    await expectSettledAndRemoved(project);
  });
});

describeWith(['kubernetes'], 'the fleet example', () => {
  const fleet = new TestFleet(3);

  it('goes to the edge and to one core cluster, a wave at a time', async () => {
    const project = fleet.project({});
    await project.must('init', '--example', 'fleet');
    for (const [index, name] of ['edge-1', 'core-1', 'core-2'].entries()) {
      project.edit('fleet.yaml', `name: ${name},`, `name: ${name}, context: c${index + 1},`);
    }
    const applying = project.apply();
    const ready = new Set<number>();
    const startPods = async (): Promise<number> => {
      for (const [index, web] of (await fleet.webs('topoplan-example')).entries()) {
        if (!web || ready.has(index)) continue;
        await fleet.makeReady(index + 1, 'topoplan-example');
        ready.add(index);
      }
      return ready.size;
    };
    await expect.poll(startPods, { timeout: 120_000 }).toBe(2);
    expect(await applying).toContain('Waves:\n  1. 1 cluster');
    const [edge, ...cores] = (await fleet.webs('topoplan-example')).map(
      (web) => web?.spec.replicas,
    );
    expect([edge, cores.filter(Boolean)]).toEqual([1, [3]]);
    await expectSettledAndRemoved(project);
  });
});
