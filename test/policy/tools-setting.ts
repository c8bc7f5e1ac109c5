import { onTestFinished } from 'vitest';
import { readForeign } from '../../src/formats/foreign.js';
import { formatPath } from '../../src/model/path.js';
import type { Survey } from '../../src/model/survey.js';
import type { ValueMap } from '../../src/model/value.js';
import type { Analyzer, Surroundings, Verdict } from '../../src/policy/analyzer.js';
import { scannerDir } from '../support/programs.js';
import type { Project } from '../support/project.js';

export function surroundingsOf(
  project: Project,
  config: ValueMap = {},
  environment: Record<string, string> = {},
): Surroundings {
  const ending = new AbortController();
  onTestFinished(() => ending.abort());
  return {
    directory: project.folder,
    environment: { PATH: scannerDir, HOME: project.path('home'), ...environment },
    cacheDirectory: project.path('cache'),
    url: 'file:///blueprint.yaml',
    project: 'shop',
    deployment: 'default',
    config,
    signal: ending.signal,
    log: () => {},
  };
}

export function surveyOf(json: unknown): Survey {
  return readForeign(JSON.stringify(json), 'plan.json').survey;
}

export interface Planned {
  readonly type: string;
  readonly name: string;
  readonly index?: string | number;
  readonly module?: string;
  readonly values: ValueMap;
  /** The references of each property that is not known yet. */
  readonly references?: Readonly<Record<string, readonly string[]>>;
}

/** Plan JSON that creates these resources, in the root module or one below it. */
export function planOf(resources: readonly Planned[]) {
  const identify = ({ type, name, index, module }: Planned) => ({
    address:
      (module ? `module.${module}.` : '') +
      `${type}.${name}` +
      (index === undefined ? '' : `[${JSON.stringify(index)}]`),
    ...(module && { module_address: `module.${module}` }),
    mode: 'managed',
    type,
    name,
    index,
    provider_name: 'registry.terraform.io/hashicorp/aws',
  });
  const eachReference = ({ references = {} }: Planned, make: (to: readonly string[]) => unknown) =>
    Object.fromEntries(Object.entries(references).map(([name, to]) => [name, make(to)]));
  const within = (module?: string) => resources.filter((it) => it.module === module);
  const values = (module?: string) =>
    within(module).map((it) => ({ ...identify(it), values: it.values }));
  const declarations = (module?: string) =>
    within(module).map((it) => ({
      ...identify({ type: it.type, name: it.name, values: {} }),
      expressions: eachReference(it, (references) => ({ references })),
    }));
  const modules = [...new Set(resources.flatMap(({ module }) => module ?? []))];
  return {
    format_version: '1.2',
    terraform_version: '1.11.5',
    planned_values: {
      root_module: {
        resources: values(),
        child_modules: modules.map((it) => ({ address: `module.${it}`, resources: values(it) })),
      },
    },
    resource_changes: resources.map((it) => ({
      ...identify(it),
      change: {
        actions: ['create'],
        before: null,
        after: it.values,
        after_unknown: eachReference(it, () => true),
      },
    })),
    configuration: {
      root_module: {
        resources: declarations(),
        module_calls: Object.fromEntries(
          modules.map((it) => [it, { module: { resources: declarations(it) } }]),
        ),
      },
    },
  };
}

/** `LEVEL RULE ADDRESS PROPERTY` for each remark, sorted. */
export function linesOf({ remarks }: Verdict): string[] {
  return remarks
    .map(({ level, rule, address, property }) =>
      [level, rule, address, typeof property === 'string' ? property : formatPath(property)]
        .filter(Boolean)
        .join(' '),
    )
    .toSorted();
}

export async function scan(starting: Promise<Analyzer>, json: unknown): Promise<string[]> {
  return linesOf(await (await starting).analyze(surveyOf(json)));
}
