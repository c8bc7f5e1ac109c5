// Times the shortest commands against a Node that does nothing.
import { topoplan, workplace } from './contenders.mjs';
import { medians, report, runs } from './timing.mjs';

export async function benchStart(folder) {
  const starter = topoplan(folder, {});
  await starter.run('init');
  await starter.apply();
  const node = workplace(folder, {}, [process.execPath]);
  const samples = [[], [], []];
  for (let run = 0; run < 5 * runs; run++) {
    samples[0].push(await node.run('-e', '0'));
    samples[1].push(await starter.run('--version'));
    samples[2].push(await starter.plan());
  }
  // They end too soon for their memory to be read.
  const [bare, version, plan] = samples.map((each) => ({ seconds: medians(each).seconds }));
  const beyond = ({ seconds }) => `${((seconds - bare.seconds) * 1000).toFixed(0)} ms more`;
  report('node -e 0', bare);
  report('--version', version, beyond(version));
  report('plan with no change, the starter project', plan, beyond(plan));
}
