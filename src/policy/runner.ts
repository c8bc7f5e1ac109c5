import { messageOf } from '../model/diagnostic.js';
import { failureRule } from '../model/finding.js';
import type { Survey, SurveyedResource } from '../model/survey.js';
import type { Analyzer, Verdict } from './analyzer.js';

export interface Launch {
  /** What it is called until it has started and can tell. */
  readonly name: string;
  /** The seconds that it may take to start, or to look at so many resources. */
  limit(resources: number): number;
  start(signal: AbortSignal): Promise<Analyzer>;
}

/** The longest that a timer can wait, in milliseconds. */
const longestTimer = 2 ** 31 - 1;

/** Keeps one analyzer to its time limit. Once it has failed, it denies whatever it is asked. */
export class Runner {
  #name: string;
  readonly #launch: Launch;
  readonly #ending = new AbortController();
  readonly #started: Promise<Analyzer>;
  readonly #ready: Promise<Analyzer | undefined>;
  readonly #made: SurveyedResource[] = [];
  #failure: string | undefined;
  #turn: Promise<unknown> = Promise.resolve();
  #batch: { resources: SurveyedResource[]; verdict: Promise<Verdict> } | undefined;

  constructor(launch: Launch, abort: AbortSignal) {
    this.#name = launch.name;
    this.#launch = launch;
    abort.addEventListener('abort', () => this.#fail('The run was interrupted.'), {
      signal: this.#ending.signal,
    });
    this.#started = launch.start(this.#ending.signal);
    this.#ready = this.#within(0, this.#started);
  }

  get name(): string {
    return this.#name;
  }

  anticipate(resource: SurveyedResource): void {
    void this.#ready.then((analyzer) => this.#failure ?? analyzer?.anticipate?.(resource));
  }

  learn(resources: readonly SurveyedResource[]): void {
    for (const resource of resources) this.#made.push(resource);
  }

  analyze(survey: Survey): Promise<Verdict> {
    return this.#ask(survey, undefined);
  }

  /** The resources that come while the analyzer is busy share its next look. */
  async review(
    survey: Survey,
    resources: readonly SurveyedResource[],
  ): Promise<{ verdict: Verdict; focus: readonly SurveyedResource[] }> {
    if (!this.#batch) {
      const focus: SurveyedResource[] = [];
      const verdict = this.#turn.then(async () => {
        await new Promise((resolve) => setImmediate(resolve));
        this.#batch = undefined;
        return this.#ask(survey, focus);
      });
      this.#turn = verdict;
      this.#batch = { resources: focus, verdict };
    }
    const { resources: focus, verdict } = this.#batch;
    for (const resource of resources) focus.push(resource);
    return { verdict: await verdict, focus };
  }

  async close(): Promise<void> {
    this.#ending.abort();
    await (await this.#started.catch(() => undefined))?.close();
  }

  async #ask(survey: Survey, focus: readonly SurveyedResource[] | undefined): Promise<Verdict> {
    const analyzer = await this.#ready;
    this.#name = analyzer?.name ?? this.#name;
    const verdict =
      analyzer && this.#failure === undefined
        ? await this.#within(
            survey.resources.size,
            analyzer.analyze(survey, focus, this.#made.splice(0)),
          )
        : undefined;
    if (verdict) return verdict;
    const reason = `The analyzer "${this.#name}" failed, so nothing is approved. ${this.#failure}`;
    return {
      remarks: [{ rule: failureRule, level: 'mandatory', address: '', property: '', reason }],
    };
  }

  /** Undefined once the analyzer has failed. */
  #within<T>(resources: number, work: Promise<T>): Promise<T | undefined> {
    const seconds = this.#launch.limit(resources);
    const { signal } = this.#ending;
    return new Promise((resolve) => {
      const late = `It gave no answer within its time limit of ${Number(seconds.toFixed(1))} s.`;
      const timer = setTimeout(() => this.#fail(late), Math.min(seconds * 1000, longestTimer));
      const end = (result?: T): void => {
        clearTimeout(timer);
        signal.removeEventListener('abort', giveUp);
        resolve(result);
      };
      const giveUp = (): void => end();
      signal.addEventListener('abort', giveUp);
      if (signal.aborted) giveUp();
      work.then(end, (thrown: unknown) => this.#fail(messageOf(thrown)));
    });
  }

  #fail(reason: string): void {
    this.#failure ??= reason;
    void this.close();
  }
}
