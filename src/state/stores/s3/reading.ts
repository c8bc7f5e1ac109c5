import type { StoredText } from '../../../model/store.js';
import type { Bucket } from './bucket.js';
import { firstHead, readHead } from './head.js';
import { damaged, dataFolder, partName } from './layout.js';

const readsAtOnce = 16;

/** A commit may clear objects away during the read, in which case the read starts again. */
export async function readLatest(bucket: Bucket, deployment: string): Promise<StoredText> {
  const latest = async () => (await readHead(bucket, deployment))?.head ?? firstHead;
  let head = await latest();
  for (;;) {
    const { revision, snapshot, journal, tail } = head;
    const parts = journal
      ? Array.from({ length: journal.parts }, (_, index) => partName(journal.name, index))
      : [];
    const names = snapshot === null ? parts : [snapshot, ...parts];
    const keys = names.map((name) => dataFolder(deployment) + name);
    const texts = await readAll(bucket, keys);
    const missing = keys.find((_, index) => texts[index] === undefined);
    if (missing === undefined) {
      const stored = snapshot === null ? undefined : texts.shift();
      const earlier = texts.flatMap((text) => text?.split('\n') ?? []);
      return { revision, snapshot: stored, entries: [...earlier, ...tail] };
    }
    head = await latest();
    if (head.snapshot === snapshot) throw damaged(bucket, missing, 'is missing');
  }
}

async function readAll(bucket: Bucket, keys: readonly string[]): Promise<(string | undefined)[]> {
  const texts: (string | undefined)[] = [];
  const unread = keys.entries();
  const work = async (): Promise<void> => {
    for (const [index, key] of unread) texts[index] = (await bucket.get(key))?.text;
  };
  await Promise.all(Array.from({ length: readsAtOnce }, work));
  return texts;
}
