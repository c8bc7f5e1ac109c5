// Loaded into topoplan. It makes each sync of a file or a folder take longer.
import { open } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';

const sample = await open(import.meta.filename);
const handles = Object.getPrototypeOf(sample);
await sample.close();
for (const name of ['sync', 'datasync']) {
  const sync = handles[name];
  handles[name] = async function slowly() {
    await sleep(Number(process.env.BENCH_DELAY));
    return sync.call(this);
  };
}
