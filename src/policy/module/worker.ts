// The program of the thread that runs a user's module. The build makes it dist/analyzer-worker.js.
import { Writable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { receiveMessageOnPort, workerData } from 'node:worker_threads';
import { messageOf } from '../../model/diagnostic.js';
import { plainMap } from '../kit/plain.js';
import { Review, type Subject } from '../kit/review.js';
import type { AnalyzerDefinition, Origins, Provider } from '../kit/types.js';
import { loadDefinition } from './loading.js';
import type { Briefing, Job, Reply, Report, Request, SentResource } from './messages.js';

const { moduleUrl, kitUrl, jobs, requests, replied } = workerData as Briefing;

function ask(request: Request): unknown {
  Atomics.store(replied, 0, 0);
  requests.postMessage(request);
  // A wake-up that was meant for the request before may come late.
  while (Atomics.load(replied, 0) === 0) Atomics.wait(replied, 0, 0);
  const reply = receiveMessageOnPort(requests)?.message as Reply;
  if ('error' in reply) throw new Error(reply.error);
  return reply.value;
}

/** A thread's own streams hold text back while it is busy, and lose it when it is ended. */
function divert(stream: 'stdout' | 'stderr'): void {
  const value = new Writable({
    write(chunk: Buffer, _encoding, done) {
      ask({ kind: 'print', stream, bytes: new Uint8Array(chunk) });
      done();
    },
  });
  Object.defineProperty(process, stream, { value });
}

function originsAt(address: string): Origins {
  return {
    isSensitive: (path) => ask({ kind: 'isSensitive', address, path }) as boolean,
    isLiteral: (path) => ask({ kind: 'isLiteral', address, path }) as boolean,
    sourcesOf: (path) => ask({ kind: 'sourcesOf', address, path }) as string[],
  };
}

function subjectFrom({ before, after, ...head }: SentResource): Subject {
  return {
    ...head,
    origins: originsAt(head.address),
    before: () => before && plainMap(before),
    after: () => after && plainMap(after),
  };
}

function providers(): Provider[] {
  const sent = ask({ kind: 'providers' }) as Omit<Provider, keyof Origins>[];
  return sent.map(({ address, settings }) => ({
    address,
    settings: plainMap(settings),
    ...originsAt(address),
  }));
}

async function reportOn(work: () => Promise<Report>): Promise<void> {
  // With nothing else to keep it alive, the thread ends if the work awaits what can never come.
  jobs.unref();
  const report = await work().catch((thrown: unknown): Report => ({
    kind: 'failed',
    message: messageOf(thrown),
  }));
  // A rejection that nothing handles ends the thread here, and so is not taken for a pass.
  await setImmediate();
  jobs.ref();
  jobs.postMessage(report);
}

function takeJobs(definition: AnalyzerDefinition): void {
  let review: Review | undefined;
  jobs.on('message', ({ setting, resources, made = [] }: Job) => {
    void reportOn(async () => {
      if (setting) {
        review = new Review(definition, {
          ...setting,
          config: plainMap(setting.config),
          providers,
        });
      }
      if (!review) throw new Error('The first job has no setting.');
      return {
        kind: 'checked',
        remarks: await review.check(resources.map(subjectFrom), made.map(subjectFrom)),
      };
    });
  });
}

divert('stdout');
divert('stderr');
await reportOn(async () => {
  const definition = await loadDefinition(moduleUrl, kitUrl);
  takeJobs(definition);
  return { kind: 'loaded', name: definition.name };
});
