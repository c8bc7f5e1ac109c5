import type { ForeignDocument, ForeignOutput, ForeignResource } from '../../model/document.js';
import { formatJson } from '../../model/json.js';
import type { Survey, SurveyedProvider } from '../../model/survey.js';
import type { Value, ValueMap } from '../../model/value.js';
import { knownPart } from '../terraform-values.js';
import { outlineOf } from './outline.js';
import type { Source } from './source.js';

type Parts = Pick<ForeignDocument, 'resources' | 'outputs' | 'secrets' | 'json'> &
  Partial<Omit<ForeignDocument, 'survey'>> & {
    readonly format: Survey['format'];
    readonly providers?: () => readonly SurveyedProvider[];
  };

export function assemble({ format, providers, ...parts }: Parts, source: Source): ForeignDocument {
  const resources = new Map<string, ForeignResource>();
  for (const resource of parts.resources) {
    if (resources.has(resource.address)) {
      throw source.refusal('malformed', `lists ${resource.address} twice`, resource.locate([]));
    }
    resources.set(resource.address, resource);
  }
  const survey: Survey = {
    format,
    // Plan JSON does not say whether it was made with -destroy.
    isDestroy: false,
    resources,
    providers: providers ?? (() => []),
    json: () => parts.json(true),
  };
  const usual = { drift: [], moves: [], deferred: [], errored: false, warnings: [] };
  return { survey, outline: () => outlineOf(parts.resources), ...usual, ...parts };
}

/** `secrets` and `json` of a Terraform document, given the whole of it with its secrets concealed. */
export function concealedWhole(concealed: Value): Pick<ForeignDocument, 'secrets' | 'json'> {
  return {
    secrets: concealed,
    json: (showSensitive) => formatJson(knownPart(concealed, showSensitive)),
  };
}

/** What all resources of a state have in common. */
export function stored(
  values: ValueMap,
): Pick<ForeignResource, 'action' | 'before' | 'after' | 'isLiteral' | 'sourcesOf'> {
  return {
    action: 'no-op',
    before: values,
    after: values,
    isLiteral: () => false,
    sourcesOf: () => [],
  };
}

export function storedOutputs(values: ValueMap): ForeignOutput[] {
  return Object.entries(values).map(([name, value]) => ({
    name,
    action: 'no-op',
    before: value,
    after: value,
  }));
}
