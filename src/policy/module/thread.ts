import { createRequire } from 'node:module';
import { PassThrough } from 'node:stream';
import { pathToFileURL } from 'node:url';
import { MessageChannel, Worker, type MessagePort } from 'node:worker_threads';
import { failure, messageOf } from '../../model/diagnostic.js';
import { forEachLine, within } from '../../plugin/process.js';
import type { Surroundings } from '../analyzer.js';
import type { Briefing, Job, Reply, Report, Request } from './messages.js';

export type Question = Exclude<Request, { kind: 'print' }>;

/** A thread that is inside a blocking system call ends only when that returns. */
const endingMs = 2000;

/** The thread that runs one module. */
export class ModuleThread {
  readonly #worker: Worker;
  readonly #jobs: MessagePort;
  readonly #printed = { stdout: new PassThrough(), stderr: new PassThrough() };
  #fault: Error | undefined;
  #reject: ((fault: Error) => void) | undefined;

  constructor(path: string, surroundings: Surroundings, answer: (question: Question) => unknown) {
    const jobs = new MessageChannel();
    const requests = new MessageChannel();
    const replied = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    // The package finds itself by name, wherever the build has put this code.
    const kitUrl = pathToFileURL(createRequire(import.meta.url).resolve('topoplan/analyzer')).href;
    const workerData: Briefing = {
      moduleUrl: pathToFileURL(path).href,
      kitUrl,
      jobs: jobs.port2,
      requests: requests.port2,
      replied,
    };
    // A thread refuses to start with options that are for a whole process.
    const { NODE_OPTIONS: _, ...env } = surroundings.environment;
    this.#jobs = jobs.port1;
    this.#worker = new Worker(new URL('analyzer-worker.js', kitUrl), {
      workerData,
      transferList: [jobs.port2, requests.port2],
      env,
      execArgv: [],
      stdout: true,
      stderr: true,
    });
    this.#worker.on('error', (thrown) => this.#fail(`The module crashed: ${messageOf(thrown)}`));
    this.#worker.on('exit', (code) => {
      const why = 'It called process.exit, or awaited something that can never happen.';
      this.#fail(`The module ended with exit code ${code}. ${why}`);
    });
    requests.port1.on('message', (request: Request) => {
      requests.port1.postMessage(this.#reply(request, answer));
      Atomics.store(replied, 0, 1);
      Atomics.notify(replied, 0);
    });
    forEachLine(this.#printed.stdout, (line) => surroundings.log(line, 'info'));
    forEachLine(this.#printed.stderr, (line) => surroundings.log(line, 'warning'));
  }

  /** The report on a job or, without one, on loading. Rejects if the thread has ended or does. */
  async report<Kind extends Report['kind']>(
    kind: Kind,
    job?: Job,
  ): Promise<Extract<Report, { kind: Kind }>> {
    if (this.#fault) throw this.#fault;
    const report = await new Promise<Report>((resolve, reject) => {
      this.#reject = reject;
      this.#jobs.once('message', resolve);
      if (job) this.#jobs.postMessage(job);
    });
    if (report.kind === 'failed') throw failure('analyzer-module', report.message);
    if (report.kind !== kind) throw new Error(`The thread reported "${report.kind}" out of turn.`);
    return report as Extract<Report, { kind: Kind }>;
  }

  async end(): Promise<void> {
    this.#fail('The module was stopped.');
    await within(endingMs, this.#worker.terminate());
    for (const stream of Object.values(this.#printed)) stream.destroy();
  }

  #reply(request: Request, answer: (question: Question) => unknown): Reply {
    try {
      if (request.kind !== 'print') return { value: answer(request) };
      return { value: this.#printed[request.stream].write(request.bytes) };
    } catch (thrown) {
      return { error: messageOf(thrown) };
    }
  }

  #fail(message: string): void {
    this.#fault ??= failure('analyzer-module', message);
    this.#reject?.(this.#fault);
  }
}
