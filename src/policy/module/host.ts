import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { failure } from '../../model/diagnostic.js';
import type { Survey, SurveyedResource } from '../../model/survey.js';
import type { Analyzer, Surroundings } from '../analyzer.js';
import { plainMap } from '../kit/plain.js';
import { providerOf, subjectOf } from '../kit/subjects.js';
import type { Origins } from '../kit/types.js';
import type { Job, SentResource } from './messages.js';
import { ModuleThread, type Question } from './thread.js';

/** Runs a module that was written with the kit, on a thread that can be ended at any time. */
export async function startModule(path: string, surroundings: Surroundings): Promise<Analyzer> {
  const { signal } = surroundings;
  const file = resolve(surroundings.directory, path);
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) {
    throw failure('analyzer-module', `There is no file ${file}.`);
  }
  signal.throwIfAborted();
  const briefer = new Briefer(surroundings);
  const thread = new ModuleThread(file, surroundings, (question) => briefer.answer(question));
  const abort = (): void => void close();
  const close = (): Promise<void> => {
    signal.removeEventListener('abort', abort);
    return thread.end();
  };
  signal.addEventListener('abort', abort);
  try {
    const { name } = await thread.report('loaded');
    const analyze: Analyzer['analyze'] = async (survey, focus, made) => {
      const { remarks } = await thread.report('checked', briefer.jobFor(survey, focus, made));
      return { remarks };
    };
    return { name, analyze, close };
  } catch (thrown) {
    await close();
    throw thrown;
  }
}

/** Tells the thread of resources, and keeps what cannot be copied to it for when it asks. */
class Briefer {
  readonly #surroundings: Surroundings;
  readonly #origins = new Map<string, Origins>();
  #survey: Survey | undefined;

  constructor(surroundings: Surroundings) {
    this.#surroundings = surroundings;
  }

  jobFor(...[survey, focus, made = []]: Parameters<Analyzer['analyze']>): Job {
    const goesOn = this.#survey !== undefined && focus !== undefined;
    this.#survey = survey;
    const send = (resource: SurveyedResource): SentResource => {
      const { origins, before, after, ...head } = subjectOf(resource);
      this.#origins.set(head.address, origins);
      return { ...head, before: before(), after: after() };
    };
    if (goesOn) return { made: made.map(send), resources: focus.map(send) };
    const resources = [...survey.resources.values()].map(send);
    const { config, url } = this.#surroundings;
    const { format, isDestroy } = survey;
    return { resources, setting: { config: plainMap(config), url, format, isDestroy } };
  }

  answer(question: Question): unknown {
    if (question.kind !== 'providers') {
      return this.#origins.get(question.address)?.[question.kind](question.path);
    }
    return this.#survey
      ?.providers()
      .map(providerOf)
      .map(({ address, settings, ...origins }) => {
        this.#origins.set(address, origins);
        return { address, settings };
      });
  }
}
