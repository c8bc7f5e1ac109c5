import { createReadStream } from 'node:fs';

const limits = { bytes: 1024 ** 3, entries: 50_000 };

/** Unpacks a zip or tar archive, known by its name, into a folder that exists. Links are refused. */
export async function extract(file: string, folder: string, signal: AbortSignal): Promise<void> {
  if (/\.(bz2|xz)$/i.test(file)) throw new Error('only zip, tar and tar.gz archives are read');
  if (/\.zip$/i.test(file)) {
    const { unzip } = await import('./unzip.js');
    return unzip(file, folder, file, signal, limits);
  }
  const tar = await import('tar');
  let [bytes, entries] = [0, 0];
  await new Promise<void>((done, fail) => {
    const source = createReadStream(file);
    const stop = (reason: unknown): false => {
      source.destroy();
      fail(reason);
      return false;
    };
    const filter = (path: string, entry: { size: number; type?: string }): boolean => {
      bytes += entry.size;
      if (bytes > limits.bytes || ++entries > limits.entries)
        return stop(new Error('it is too large'));
      return entry.type === 'SymbolicLink' ? stop(new Error(`${path} is a link`)) : true;
    };
    const unpacker = tar.extract({ cwd: folder, strict: true, preserveOwner: false, filter });
    source.on('error', stop).pipe(unpacker).on('error', stop).on('close', done);
  });
}
