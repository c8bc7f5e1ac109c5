import { onTestFinished, vi } from 'vitest';
import type { Project } from '../support/project.js';
import { installCommand } from '../support/shell.js';
import { readWith } from '../support/readers.js';

/** A shell in a real terminal: a tmux server of its own, with one window. */
export class Window {
  readonly #socket: string;

  constructor(project: Project, shell = ['bash', '--norc', '--noprofile'], columns = 80) {
    installCommand(project);
    this.#socket = project.path('.tmux');
    const variables = { TERM: 'tmux-256color', LANG: 'C.UTF-8', PS1: '$ ', ...project.environment };
    const settings = Object.entries(variables).map(([name, value]) => `${name}=${value}`);
    const size = ['-x', String(columns), '-y', '40'];
    this.#tmux(
      'new-session',
      '-d',
      ...size,
      '-c',
      project.folder,
      'env',
      '-i',
      ...settings,
      ...shell,
    );
    onTestFinished(() => void this.#tmux('kill-server'));
  }

  type(text: string, ...keys: string[]): void {
    this.#tmux('send-keys', '-l', text);
    if (keys.length > 0) this.#tmux('send-keys', ...keys);
  }

  resize(columns: number): void {
    this.#tmux('resize-window', '-x', String(columns));
  }

  /** With what has scrolled off. `-e` keeps the colours, and `-J` joins wrapped lines. */
  text(...flags: string[]): string {
    return this.#tmux('capture-pane', '-p', '-S', '-', ...flags).trimEnd();
  }

  /** Waits for it, and gives the text that had it. */
  shows(pattern: RegExp): Promise<string> {
    const look = (): string => {
      const text = this.text();
      if (pattern.test(text)) return text;
      throw new Error(`The window lacks ${String(pattern)}:\n${text}`);
    };
    return vi.waitFor(look, { timeout: 60_000 });
  }

  #tmux(...words: string[]): string {
    return readWith('tmux', ['-u', '-f', '/dev/null', '-S', this.#socket, ...words]);
  }
}
