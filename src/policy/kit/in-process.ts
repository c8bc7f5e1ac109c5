import type { Analyzer, Surroundings } from '../analyzer.js';
import { plainMap } from './plain.js';
import { Review } from './review.js';
import { providerOf, subjectOf } from './subjects.js';
import type { AnalyzerDefinition } from './types.js';

/** Runs rules on the caller's thread, where nothing can stop them. It is for our own rules. */
export function runInProcess(
  definition: AnalyzerDefinition,
  { config, url }: Pick<Surroundings, 'config' | 'url'>,
): Analyzer {
  let review: Review | undefined;
  return {
    name: definition.name,
    async analyze(survey, focus, made = []) {
      if (review && focus)
        return { remarks: await review.check(focus.map(subjectOf), made.map(subjectOf)) };
      review = new Review(definition, {
        config: plainMap(config),
        url,
        format: survey.format,
        isDestroy: survey.isDestroy,
        providers: () => survey.providers().map(providerOf),
      });
      return { remarks: await review.check([...survey.resources.values()].map(subjectOf)) };
    },
    close: () => Promise.resolve(),
  };
}
