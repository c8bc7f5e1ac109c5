import type { SavedPlan } from '../formats/saved-plan.js';
import type { State } from '../model/state.js';
import type { Lease } from '../model/store.js';
import type { Cipher } from '../state/cipher.js';
import type { Command } from './command.js';
import type { Project } from './project.js';

export interface Occasion {
  readonly command: Command;
  readonly project: Project;
  readonly lease: Lease;
  /** That of the deployment's state. */
  readonly cipher: Cipher;
  /** The command: `apply`, `state mv`. */
  readonly purpose: string;
  readonly saved: SavedPlan | undefined;
}

/** Writes the history of one run. */
export class Chronicle {
  readonly occasion: Occasion;

  constructor(occasion: Occasion) {
    this.occasion = occasion;
  }

  /** Before the run's first journal entry, so that a run that is killed has a record too. */
  async open(_revision: number): Promise<void> {}

  /** After the commit, or with equal revisions after a run that recorded nothing. Never throws. */
  async close(_before: State, _after: State): Promise<void> {}
}
