import type { Duplex } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import { Fault, type Attempt } from '../calls/attempt.js';
import { delayOf } from '../deadline.js';

export interface Response {
  readonly question: string;
  /** With its line break, if it has one. */
  readonly answer: string;
}

/** What to look out for while a device prints. */
export interface Watch {
  /** With none, the output ends only when the channel does. */
  readonly prompts: readonly string[];
  readonly responses: readonly Response[];
  /** The seconds for which the device may stay silent. */
  readonly patience: number;
}

/** A prompt counts once nothing has followed it for this long, in seconds: output may hold a `#`. */
const settling = 0.05;
const mostOutput = 16 * 1024 ** 2;

/** What a terminal shows: finished lines, and the unfinished one in which a prompt may stand. */
export class Screen {
  isClosed = false;
  readonly #channel: Duplex;
  readonly #attempt: Attempt;
  #unread = '';
  #wake: (() => void) | undefined;

  constructor(channel: Duplex, attempt: Attempt) {
    this.#channel = channel;
    this.#attempt = attempt;
    const decoder = new StringDecoder();
    channel.on('data', (chunk: Buffer) => {
      this.#unread += decoder.write(chunk);
      this.#wake?.();
    });
    const close = (): void => {
      this.isClosed = true;
      this.#wake?.();
    };
    channel.on('close', close).on('error', close);
  }

  /** Types a line, and gives all that is printed up to the next prompt, its echo included. */
  enter(command: string, watch: Watch): Promise<string> {
    this.#channel.write(`${command}\n`);
    return this.read(watch, command);
  }

  async read({ prompts, responses, patience }: Watch, typed = ''): Promise<string> {
    const lines: string[] = [];
    let line = '';
    /** How much of `line` has been answered, and so can be neither a question nor a prompt. */
    let answered = 0;
    for (let size = 0; size <= mostOutput;) {
      const fresh = this.#unread;
      this.#unread = '';
      size += fresh.length;
      let isPrompt = false;
      for (const piece of fresh.split(/(?<=\n)/)) {
        line = withBackspaces(line, piece);
        const isEcho = lines.length === 0 && typed !== '' && typed.startsWith(line.trim());
        const open = isEcho ? '' : line.slice(answered);
        const response = responses.find(({ question }) => open.includes(question));
        if (response) {
          this.#channel.write(response.answer);
          answered = line.length;
        }
        isPrompt = !response && !line.endsWith('\n') && prompts.some((it) => open.includes(it));
        if (!line.endsWith('\n')) continue;
        lines.push(line);
        [line, answered] = ['', 0];
      }
      if (this.isClosed) return lines.join('') + line;
      if (await this.#hasNews(isPrompt ? settling : patience)) continue;
      if (isPrompt) return lines.join('') + line.slice(0, answered);
      const awaited =
        prompts.length > 0 ? `prompt (${prompts.join(' or ')})` : 'end of the command';
      const last = this.#attempt.excerpt(line.trim() || (lines.at(-1) ?? ''));
      throw new Fault(
        `saw no ${awaited} after ${patience} s of silence; the last line was "${last}"`,
      );
    }
    throw new Fault('got more than 16 MiB of output from one command');
  }

  async #hasNews(seconds: number): Promise<boolean> {
    const { signal } = this.#attempt;
    signal.throwIfAborted();
    const hasNews = await new Promise<boolean>((resolve) => {
      const end = (result: boolean): void => {
        clearTimeout(timer);
        signal.removeEventListener('abort', wake);
        resolve(result);
      };
      const wake = (): void => end(true);
      const timer = setTimeout(() => end(false), delayOf(seconds));
      signal.addEventListener('abort', wake);
      this.#wake = wake;
    });
    signal.throwIfAborted();
    return hasNews;
  }
}

/** A backspace takes away the character before it, as a pager's `--More--` is wiped. */
function withBackspaces(line: string, added: string): string {
  return added
    .split('\b')
    .reduce((text, part, index) => (index === 0 ? text : text.slice(0, -1)) + part, line);
}
