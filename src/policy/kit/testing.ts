import { startsWithPath, type Path } from '../../model/path.js';
import { checkDefinition, strayKeys } from './definition.js';
import { plainMap } from './plain.js';
import { pathOf, propertyText } from './property-path.js';
import { Review, type Subject } from './review.js';
import type {
  AnalyzerDefinition,
  Context,
  JsonObject,
  Level,
  Origins,
  PropertyPath,
  Resource,
} from './types.js';

/** What `isSensitive`, `isLiteral` and `sourcesOf` are to answer. */
export interface TestOrigins {
  readonly sensitive?: readonly PropertyPath[];
  readonly literal?: readonly PropertyPath[];
  /** The addresses that a value is made from, by its path: `{ bucket: ['aws_s3_bucket.logs'] }`. */
  readonly sources?: { readonly [path: string]: readonly string[] };
}

/** The name defaults to `r0`, `r1` and so on, and the action follows from `before` and `after`. */
export interface TestResource extends Partial<Omit<Resource, keyof Origins>>, TestOrigins {
  readonly type: string;
}

export interface TestProvider extends TestOrigins {
  readonly address: string;
  readonly settings: JsonObject;
}

export interface TestOptions extends Partial<
  Pick<Context, 'config' | 'format' | 'isDestroy' | 'url'>
> {
  readonly providers?: readonly TestProvider[];
}

export interface TestFinding {
  readonly rule: string;
  readonly level: Level;
  readonly address: string;
  /** As in `ingress[0].port`. Empty for the resource as a whole. */
  readonly property: string;
  readonly reason: string;
}

const headKeys = ['address', 'type', 'name', 'mode', 'action'];
const resourceKeys = [...headKeys, 'before', 'after', 'sensitive', 'literal', 'sources'];

/** Runs an analyzer's rules on made-up resources. Rejects where a real run would fail. */
export async function testAnalyzer(
  definition: AnalyzerDefinition,
  resources: readonly TestResource[],
  options: TestOptions = {},
): Promise<TestFinding[]> {
  const review = new Review(checkDefinition(definition), {
    config: plainMap(options.config ?? {}),
    format: options.format ?? 'terraform-plan',
    isDestroy: options.isDestroy ?? false,
    url: options.url ?? 'file:///blueprint.yaml',
    providers: () =>
      (options.providers ?? []).map((provider) => ({
        address: provider.address,
        settings: plainMap(provider.settings),
        ...statedOrigins(provider),
      })),
  });
  const remarks = await review.check(resources.map(statedSubject));
  return remarks.map(({ property, ...remark }) => ({
    ...remark,
    property: propertyText(property),
  }));
}

function statedSubject(resource: TestResource, index: number): Subject {
  const [stray] = strayKeys(`Resource ${index}`, resource, resourceKeys);
  if (stray !== undefined) throw new TypeError(stray);
  const { type, name = `r${index}`, mode = 'managed', action = impliedAction(resource) } = resource;
  const isNew = action === 'create' || action === 'read';
  const isGone = action === 'delete' || action === 'forget';
  const { after = isGone ? null : {}, before = isNew ? null : (after ?? {}) } = resource;
  return {
    address: resource.address ?? `${mode === 'data' ? 'data.' : ''}${type}.${name}`,
    type,
    name,
    mode,
    action,
    origins: statedOrigins(resource),
    before: () => before && plainMap(before),
    after: () => after && plainMap(after),
  };
}

function impliedAction({ mode, before, after }: TestResource): Resource['action'] {
  if (mode === 'data') return 'read';
  if (!before) return 'create';
  return after ? 'update' : 'delete';
}

function statedOrigins({ sensitive = [], literal = [], sources = {} }: TestOrigins): Origins {
  const overlap = (a: Path, b: Path): boolean => startsWithPath(a, b) || startsWithPath(b, a);
  return {
    isSensitive: (path) => sensitive.some((stated) => overlap(pathOf(path), pathOf(stated))),
    isLiteral: (path) => literal.some((stated) => startsWithPath(pathOf(path), pathOf(stated))),
    sourcesOf: (path) =>
      Object.entries(sources).flatMap(([stated, addresses]) =>
        overlap(pathOf(path), pathOf(stated)) ? addresses : [],
      ),
  };
}
