import { accessSync, constants, statSync } from 'node:fs';
import { parse, resolve } from 'node:path';
import { failure } from '../../model/diagnostic.js';
import type { Survey, SurveyedResource } from '../../model/survey.js';
import { Slots } from '../../plugin/slots.js';
import type { Analyzer, Remark, Surroundings, Verdict } from '../analyzer.js';
import { plainMap } from '../kit/plain.js';
import { readProperty } from '../kit/property-path.js';
import { Connection } from './connection.js';
import { encodeDeployment, encodeResource, type Failure } from './wire.js';

const callsInFlight = 16;

/** Undefined where the method is not implemented. */
type Answer = Promise<readonly Remark[] | undefined>;

/** Starts a program that serves `cocorpc.ResourceAnalyzer`, and asks it about the deployment. */
export async function startExecutable(path: string, surroundings: Surroundings): Promise<Analyzer> {
  const file = resolve(surroundings.directory, path);
  checkExecutable(file);
  if (Object.keys(surroundings.config).length > 0) {
    throw failure('analyzer-executable', 'An executable cannot be given a "config".', {
      hint: 'The protocol has no place for one. Pass settings in environment variables.',
    });
  }
  surroundings.signal.throwIfAborted();
  const analyzer = new ExecutableAnalyzer(file, surroundings);
  try {
    await analyzer.start();
    return analyzer;
  } catch (thrown) {
    await analyzer.close();
    throw thrown;
  }
}

function checkExecutable(file: string): void {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) {
    throw failure('analyzer-executable', `There is no file ${file}.`);
  }
  try {
    accessSync(file, constants.X_OK);
  } catch (cause) {
    const hint = 'Make it so with "chmod +x".';
    throw failure('analyzer-executable', `${file} is not executable.`, { hint, cause });
  }
}

class ExecutableAnalyzer implements Analyzer {
  readonly name: string;
  readonly #surroundings: Surroundings;
  readonly #connection: Connection;
  readonly #slots = new Slots(callsInFlight);
  readonly #answers = new WeakMap<SurveyedResource, Answer>();
  readonly #abort = (): void => void this.close();
  #overall: Answer | undefined;
  #checksResources = false;

  constructor(file: string, surroundings: Surroundings) {
    this.name = parse(file).name.replace(/^analyzer-(?=.)/, '');
    this.#surroundings = surroundings;
    this.#connection = new Connection(file, surroundings);
    surroundings.signal.addEventListener('abort', this.#abort);
  }

  async start(): Promise<void> {
    await this.#connection.open();
    const request = encodeDeployment(this.#surroundings.url);
    const failures = this.#connection.call('Analyze', 'the deployment', request);
    this.#overall = remarksOf(failures, 'deployment', '');
  }

  anticipate(resource: SurveyedResource): void {
    if (isDesired(resource)) void this.#answerOn(resource);
  }

  async analyze(survey: Survey, focus?: readonly SurveyedResource[]): Promise<Verdict> {
    const resources = (focus ?? [...survey.resources.values()]).filter(isDesired);
    const [overall, ...answers] = await Promise.all([
      this.#overall,
      ...resources.map((resource) => this.#answerOn(resource)),
    ]);
    const answered = answers.filter((answer) => answer !== undefined);
    this.#checksResources ||= answered.length > 0;
    if (!overall && !this.#checksResources && resources.length > 0) {
      throw failure(
        'analyzer-executable',
        'It implements neither Analyze nor AnalyzeResource of cocorpc.ResourceAnalyzer, so nothing was checked.',
      );
    }
    return {
      remarks: [...(focus ? [] : (overall ?? [])), ...answered.flat()],
      unseen: this.#checksResources ? resources.length - answered.length : 0,
    };
  }

  close(): Promise<void> {
    this.#surroundings.signal.removeEventListener('abort', this.#abort);
    return this.#connection.close();
  }

  #answerOn(resource: SurveyedResource): Answer {
    let answer = this.#answers.get(resource);
    if (!answer) {
      const failures = this.#slots.run(() => {
        const request = encodeResource(resource.type, plainMap(resource.after ?? {}));
        return this.#connection.call('AnalyzeResource', resource.address, request);
      });
      answer = remarksOf(failures, 'resource', resource.address);
      this.#answers.set(resource, answer);
    }
    return answer;
  }
}

function isDesired({ mode, after, pulumi }: SurveyedResource): boolean {
  return after !== null && (mode === 'managed' || pulumi !== undefined);
}

function remarksOf(reply: Promise<Failure[] | undefined>, rule: string, address: string): Answer {
  const answer = reply.then((failures) =>
    failures?.map(({ property, reason }): Remark => ({
      rule,
      level: 'mandatory',
      address,
      property: readProperty(property),
      reason: reason || 'The analyzer gave no reason.',
    })),
  );
  // A call may fail long before `analyze` asks for it, or may never be asked for.
  answer.catch(() => {});
  return answer;
}
