import { createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import yauzl from 'yauzl';
import { failure, messageOf } from '../model/diagnostic.js';

const providerLimits = { bytes: 8 * 1024 ** 3, entries: 10_000 };

const fileTypeMask = 0o170000;
const symbolicLink = 0o120000;

/**
 * Unpacks plain files and folders. yauzl refuses a name that leads outside the destination, and
 * data longer than its entry declares. `place` names the archive in messages.
 */
export async function unzip(
  archive: string,
  destination: string,
  place: string,
  signal: AbortSignal | undefined,
  limits = providerLimits,
): Promise<void> {
  try {
    await mkdir(destination, { recursive: true });
    const zip = await yauzl.openPromise(archive);
    let [bytes, entries] = [0, 0];
    for await (const entry of zip.eachEntry()) {
      const mode = entry.externalFileAttributes >>> 16;
      bytes += entry.uncompressedSize;
      if (bytes > limits.bytes || ++entries > limits.entries) throw new Error('it is too large');
      if ((mode & fileTypeMask) === symbolicLink) throw new Error(`${entry.fileName} is a link`);
      if (entry.fileName.includes('\n')) throw new Error('a name in it holds a line break');
      if (entry.fileName.endsWith('/')) continue;

      const path = join(destination, entry.fileName);
      await mkdir(dirname(path), { recursive: true });
      const content = await zip.openReadStreamPromise(entry);
      const options = { flags: 'wx', mode: mode & 0o111 ? 0o755 : 0o644, flush: true };
      await pipeline(content, createWriteStream(path, options), { signal });
    }
  } catch (cause) {
    const message = `${place} cannot be unpacked: ${messageOf(cause)}.`;
    throw failure('invalid-provider-package', message, { cause });
  }
}
