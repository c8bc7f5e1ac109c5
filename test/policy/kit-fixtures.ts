import { readFileSync } from 'node:fs';
import type { Survey, SurveyedResource } from '../../src/model/survey.js';
import type { ValueMap } from '../../src/model/value.js';
import type { Surroundings } from '../../src/policy/analyzer.js';

export const unwritten = { isLiteral: () => false, sourcesOf: () => [], locate: () => undefined };

export function resourceAt(
  address: string,
  after: ValueMap | null,
  rest: Partial<SurveyedResource> = {},
): SurveyedResource {
  const [type = '', name = ''] = address.split('.').slice(-2);
  const action = after ? 'create' : 'delete';
  const head = { address, type, name, mode: 'managed', provider: '', action } as const;
  return { ...head, before: after ? null : {}, after, ...unwritten, ...rest };
}

export function surveyOf(resources: readonly SurveyedResource[], rest?: Partial<Survey>): Survey {
  return {
    format: 'terraform-plan',
    isDestroy: false,
    resources: new Map(resources.map((resource) => [resource.address, resource])),
    providers: () => [],
    json: () => '{}',
    ...rest,
  };
}

export function surroundingsIn(
  directory: string,
  rest: Partial<Surroundings> = {},
): Surroundings & { readonly lines: string[] } {
  const lines: string[] = [];
  return {
    directory,
    environment: {},
    cacheDirectory: directory,
    url: 'file:///blueprint.yaml',
    project: 'shop',
    deployment: 'default',
    config: {},
    signal: new AbortController().signal,
    log: (line, level) => void lines.push(`${level}: ${line}`),
    lines,
    ...rest,
  };
}

/** A process that has ended but has not been reaped does not count. */
export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return (
      process.platform !== 'linux' || !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z')
    );
  } catch {
    return false;
  }
}
