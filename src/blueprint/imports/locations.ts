import { posix } from 'node:path';

/** A `file:` URL is none, as it stands for a path. */
export function isRemote(path: string): boolean {
  return /^(?:https?|ftp):\/\//i.test(path);
}

export function folderOf(path: string): string {
  return isRemote(path) ? path.slice(0, path.lastIndexOf('/')) : posix.dirname(path);
}

/** A path inside a folder or under a URL, even if it starts with a slash. */
export function inFolder(folder: string, path: string): string {
  if (!isRemote(folder)) return posix.join(folder, path);
  const joined = `${folder}/${path}`;
  return URL.canParse(joined) ? new URL(joined).href : joined;
}

/** The places where an import may be, in the order in which to try them. */
export function placesOfImport(
  reference: string,
  importer: string,
  mainFolder: string,
  version: number,
): string[] {
  if (isRemote(reference)) return [reference];
  const path = reference.startsWith('file:') ? pathOfFileUrl(reference) : reference;
  if (posix.isAbsolute(path)) return [posix.normalize(path)];
  const versioned = path.replace(/(\.[^./]*)?$/, `_1_${version}$1`);
  const elsewhere = [versioned, path].map((name) => inFolder(mainFolder, name));
  return [...new Set([inFolder(folderOf(importer), path), ...elsewhere])];
}

function pathOfFileUrl(url: string): string {
  const path = url.replace(/^file:(?:\/\/(?:localhost)?(?=\/))?/, '');
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
