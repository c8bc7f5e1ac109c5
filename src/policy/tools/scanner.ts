import { failure } from '../../model/diagnostic.js';
import type { Survey, SurveyedResource } from '../../model/survey.js';
import { findOnPath } from '../../plugin/search-path.js';
import type { Analyzer, Surroundings, Verdict } from '../analyzer.js';
import { Attribution, type Objection } from './attribution.js';
import { runProgram, type Printed, type Run } from './program.js';

/** Has a program look at the whole survey once. */
export type Scan = (survey: Survey, run: (run: Run) => Promise<Printed>) => Promise<Objection[]>;

/** An analyzer that starts the program of its name anew for each call. */
export async function startScanner(
  name: string,
  { environment, directory, signal }: Surroundings,
  scan: Scan,
): Promise<Analyzer> {
  const executable = await findOnPath(name, environment, directory);
  if (executable === undefined) {
    throw failure('missing-analyzer', `There is no ${name} on PATH.`, {
      hint: `Install ${name}, or take it off the list of analyzers.`,
    });
  }
  const closing = new AbortController();
  const attribution = new Attribution();
  let running: Promise<unknown> = Promise.resolve();

  return {
    name,
    async analyze(survey: Survey, focus?: readonly SurveyedResource[]): Promise<Verdict> {
      const stop = AbortSignal.any([signal, closing.signal]);
      const scanning = scan(survey, (run) => runProgram(executable, run, stop));
      running = scanning.catch(() => {});
      return { remarks: attribution.remarksOf(await scanning, focus) };
    },
    async close(): Promise<void> {
      closing.abort();
      await running;
    },
  };
}

/** The variables that a program needs in order to start. None of them steers a scan. */
export function bareEnvironment({ environment }: Surroundings): Record<string, string> {
  const needed = /^(PATH|HOME|LD_LIBRARY_PATH|PYTHON(PATH|HOME|USERBASE)|(ASDF|MISE|PYENV)_.*)$/;
  return Object.fromEntries(Object.entries(environment).filter(([name]) => needed.test(name)));
}
