import type { Run } from '../model/history.js';
import { openHistory } from './history-reader.js';
import { withCommand } from './command.js';
import { requireRevision } from './history-records.js';
import type { CommonOptions } from './options.js';
import { loadProject } from './project.js';

/** A revision with its changes and logs. */
export type Revision = Run;

export type ListedRevision = Omit<Run, 'errors' | 'logs' | 'cut'>;

export interface HistoryShowOptions extends CommonOptions {
  readonly revision: number;
}

/** Each record may hold a whole blueprint, so only some are in memory at a time. */
const recordsAtOnce = 10;

/** The revisions that are kept, from the latest. Needs no passphrase. */
export function history(options: CommonOptions = {}): Promise<ListedRevision[]> {
  return withCommand(options, async (command) => {
    const archive = await openHistory(command, await loadProject(command, options));
    const revisions = (await archive.revisions()).toReversed();
    const listed: (ListedRevision | undefined)[] = [];
    for (let start = 0; start < revisions.length; start += recordsAtOnce) {
      const batch = revisions.slice(start, start + recordsAtOnce);
      listed.push(...(await Promise.all(batch.map((revision) => archive.list(revision)))));
    }
    return listed.filter((run) => run !== undefined);
  });
}

/** Needs no passphrase. */
export function historyShow(options: HistoryShowOptions): Promise<Revision> {
  return withCommand(options, async (command) => {
    requireRevision(options.revision);
    const archive = await openHistory(command, await loadProject(command, options));
    return archive.show(options.revision);
  });
}
