import { messageOf } from '../../../model/diagnostic.js';
import type { Script } from '../site.js';
import type { HostFolder } from './host-folder.js';

/** Answers one call of `ctxProgram` on a host. If the caller or the host has gone, nothing is lost. */
export async function answerCall(id: string, script: Script, folder: HostFolder): Promise<void> {
  if (!/^\d+$/.test(id)) return;
  const file = `call.${id}`;
  const respond = async (): Promise<string> => {
    const call = await folder.run(`cat ${file} && rm -f ${file}`);
    const [directory = '', ...args] = call.toString().split('\0').slice(0, -1);
    const output = await script.answer({ args, directory }, folder);
    if (output.length === 0) return 'silent';
    await folder.writeFile(file, Buffer.from(output));
    return 'print';
  };
  const word = await respond().catch(async (thrown: unknown) => {
    const message = Buffer.from(`ctx: ${messageOf(thrown)}\n`);
    // With the disk full there is no message, but the call must still fail.
    await folder.writeFile(file, message).catch(() => undefined);
    return 'fail';
  });
  await folder
    .run(`{ rm -f ${file}.reply; echo ${word}; } 1<>${file}.reply`)
    .catch(() => undefined);
}
