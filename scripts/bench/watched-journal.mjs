// Loaded into topoplan. A commit removes the journal, so this notes its size just before.
import { statSync, writeFileSync } from 'node:fs';
import files from 'node:fs/promises';

const { rm } = files;
files.rm = (path, options) => {
  if (path.endsWith('.journal')) writeFileSync('journal-bytes', String(statSync(path).size));
  return rm(path, options);
};
