import { crc32, deflateRawSync } from 'node:zlib';

export interface ZipEntry {
  readonly name: string;
  readonly content: string | Buffer;
  /** With the file type bits. The default is a plain file that is not executable. */
  readonly mode?: number;
}

/** Little-endian fields, each as its width in bytes and its value. */
function pack(...fields: (readonly [2 | 4, number])[]): Buffer {
  return Buffer.concat(
    fields.map(([width, value]) => {
      const bytes = Buffer.alloc(width);
      bytes.writeUIntLE(value, 0, width);
      return bytes;
    }),
  );
}

/** A zip archive with exactly these entries, well-behaved or not. Equal entries give equal bytes. */
export function zipOf(entries: readonly ZipEntry[]): Buffer {
  const files: Buffer[] = [];
  const directory: Buffer[] = [];
  let offset = 0;
  for (const entry of entries) {
    const [name, content] = [Buffer.from(entry.name), Buffer.from(entry.content)];
    const data = deflateRawSync(content, { level: 1 });
    const versionFlagsMethodTime = pack([2, 20], [2, 0x800], [2, 8], [2, 0], [2, 0x21]);
    const sizes = pack(
      [4, crc32(content)],
      [4, data.length],
      [4, content.length],
      [4, name.length],
    );
    const file = Buffer.concat([pack([4, 0x04034b50]), versionFlagsMethodTime, sizes, name, data]);
    const placing = pack([2, 0], [4, 0], [2, 0], [2, entry.mode ?? 0o100644], [4, offset]);
    directory.push(pack([4, 0x02014b50], [2, 0x314]), versionFlagsMethodTime, sizes, placing, name);
    files.push(file);
    offset += file.length;
  }
  const listing = Buffer.concat(directory);
  const counts = pack([4, 0x06054b50], [4, 0], [2, entries.length], [2, entries.length]);
  return Buffer.concat([...files, listing, counts, pack([4, listing.length], [4, offset], [2, 0])]);
}
