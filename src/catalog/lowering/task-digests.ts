import { sha256 } from '../../model/digest.js';
import type { FileTree } from '../../model/files.js';
import type { Task } from '../../model/task.js';

/** Digests each text and each tree once, however many instances share it. */
export class TaskDigests {
  readonly #known = new Map<string | FileTree, string>();

  of({ text, files }: Task): string {
    const own = this.#digest(text);
    return files ? sha256(`${own} ${this.#digest(files)}`) : own;
  }

  #digest(content: string | FileTree): string {
    const digest =
      this.#known.get(content) ??
      sha256(typeof content === 'string' ? content : JSON.stringify(content));
    this.#known.set(content, digest);
    return digest;
  }
}
