import type { OutlineNode } from '../model/outline.js';
import type { PicturedFinding, PicturedResource } from '../model/picture.js';

/** What has been picked, for the panel to tell of. */
export interface Subject {
  readonly title: string;
  readonly node?: OutlineNode | undefined;
  /** The one resource that it is, if it is one. */
  readonly resource?: PicturedResource | undefined;
  readonly resources: readonly PicturedResource[];
}

/** What the views share. */
export interface Page {
  findingsOf(resources: readonly PicturedResource[]): PicturedFinding[];
  pick(subject: Subject): void;
}
