import type { Gauge } from '../model/gauge.js';
import { heartbeatText, liveLines, type Reading } from '../report/progress-text.js';
import type { Paint } from '../report/style.js';

/** The part of a stream that is used. One that is no terminal has no size. */
export interface Screen {
  write(text: string): unknown;
  readonly columns?: number;
  readonly rows?: number;
}

const [frameMilliseconds, heartbeatMilliseconds] = [125, 30_000];

const [eraseBelow, wrapOff, wrapOn] = ['\r\u001b[J', '\u001b[?7l', '\u001b[?7h'];

/**
 * Shows the open gauges: live below the output, or else as a line now and then. The cursor rests
 * above the live lines, so they can be erased whatever a resize or a typed key has done to them,
 * and a killed run leaves no mode to restore.
 */
export class Progress {
  readonly isLive: boolean;
  readonly #screen: Screen;
  readonly #paint: Paint;
  readonly #gauges = new Set<() => Reading>();
  #timer: NodeJS.Timeout | undefined;
  /** What is on the screen, as the codes that draw it. */
  #frame = '';

  constructor(screen: Screen, isLive: boolean, paint: Paint) {
    this.#screen = screen;
    this.isLive = isLive;
    this.#paint = paint;
  }

  open(title: string, items?: number): Gauge {
    const start = performance.now();
    const running = new Map<string, number>();
    let amount: Pick<Reading, 'unit' | 'done' | 'total'> = { unit: 'items', done: 0, total: items };
    const read = (): Reading => {
      const now = performance.now();
      const times = [...running].map(([label, since]) => [label, now - since] as const);
      return { title, ...amount, elapsed: now - start, running: times };
    };
    this.#gauges.add(read);
    const interval = this.isLive ? frameMilliseconds : heartbeatMilliseconds;
    this.#timer ??= setInterval(() => this.#show(), interval).unref();
    return {
      begin: (label) => void running.set(label, performance.now()),
      end(label) {
        running.delete(label);
        amount = { ...amount, done: amount.done + 1 };
      },
      measure(done, total) {
        amount = { unit: 'bytes', done, total };
      },
      close: () => this.#close(read),
    };
  }

  /** Whole lines go above the live ones. */
  write(text: string): void {
    if (text !== '') this.#screen.write(this.#frame ? eraseBelow + text + this.#frame : text);
  }

  /** Until the next frame. */
  erase(): void {
    if (this.#frame) this.#screen.write(eraseBelow);
    this.#frame = '';
  }

  #close(read: () => Reading): void {
    this.#gauges.delete(read);
    if (this.#gauges.size > 0) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.erase();
  }

  #show(): void {
    const readings = [...this.#gauges].map((read) => read());
    if (!this.isLive) return this.write(readings.map(heartbeatText).join(''));
    // A terminal that nobody has given a size reports zero.
    const window = { columns: this.#screen.columns || 80, rows: this.#screen.rows || 24 };
    const lines = liveLines(readings, window, this.#paint);
    const frame = `${wrapOff}\n${lines.join('\n')}${wrapOn}\u001b[${lines.length}A\r`;
    if (frame !== this.#frame) this.#screen.write(eraseBelow + frame);
    this.#frame = frame;
  }
}
