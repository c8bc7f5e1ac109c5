export type FileTree = { readonly [path: string]: string };

/**
 * How a blueprint's files are reached. A path is normalized and `/`-separated. It is relative to
 * the main blueprint's folder (and may start with `../`), absolute, or a URL.
 */
export interface Files {
  /**
   * `undefined` when there is no such file. Any other trouble, such as text that is not UTF-8,
   * throws a `TopoplanError`.
   */
  read(path: string): Promise<string | undefined>;
  /** Whether the path is a file. A folder is not one. */
  exists(path: string): Promise<boolean>;
  /**
   * The bytes, in base64, of each file under a folder by its path there, or of one file under ''.
   * `undefined` when there is no such folder or file. Past `mostBytes` it may throw `file-too-large`.
   */
  readTree(path: string, mostBytes?: number): Promise<FileTree | undefined>;
}

export function isUrl(path: string): boolean {
  return /^[a-z][a-z\d+.-]+:\/\//i.test(path);
}
