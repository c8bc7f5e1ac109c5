import { valueAt } from '../../model/path.js';
import { holdsSecret } from '../../model/secret.js';
import type { SurveyedProvider, SurveyedResource, Written } from '../../model/survey.js';
import type { ValueMap } from '../../model/value.js';
import { plainMap } from './plain.js';
import { pathOf } from './property-path.js';
import type { Subject } from './review.js';
import type { Origins, Provider } from './types.js';

export function subjectOf(resource: SurveyedResource): Subject {
  const { address, type, name, mode, action } = resource;
  return {
    address,
    type,
    name,
    mode,
    action,
    origins: originsOf(resource, () => resource.after ?? resource.before),
    before: () => resource.before && plainMap(resource.before),
    after: () => resource.after && plainMap(resource.after),
  };
}

export function providerOf(provider: SurveyedProvider): Provider {
  const { address, settings } = provider;
  return { address, settings: plainMap(settings), ...originsOf(provider, () => settings) };
}

function originsOf(written: Omit<Written, 'locate'>, values: () => ValueMap | null): Origins {
  return {
    isSensitive: (path) => holdsSecret(valueAt(values(), pathOf(path)) ?? null),
    isLiteral: (path) => written.isLiteral(pathOf(path)),
    sourcesOf: (path) => written.sourcesOf(pathOf(path)),
  };
}
