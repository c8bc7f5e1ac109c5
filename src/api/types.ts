import {
  declaredReference,
  declaredSummary,
  lastWordOf,
  type DeclaredTypes,
} from '../catalog/reference/declared-reference.js';
import type { DeclaredType } from '../catalog/reference/declared-type.js';
import {
  attributesOf,
  providerReference,
  providerSummaries,
} from '../catalog/reference/provider-reference.js';
import { providerImportHint } from '../blueprint/imports/providers.js';
import { failure } from '../model/diagnostic.js';
import { compareText } from '../model/equality.js';
import { formatJson } from '../model/json.js';
import { suggest } from '../model/suggestion.js';
import type { TypeReference, TypeSummary } from '../model/type-reference.js';
import { withCommand } from './command.js';
import { readBuiltInTypes } from './declared-types.js';
import type { CommonOptions } from './options.js';
import { readProjectTypes, type ProjectTypes } from './project-types.js';

export interface TypesOptions extends CommonOptions {
  /** A type's name, or a part of the names to list. Default: list all. */
  readonly type?: string;
}

export type TypesResult =
  | { readonly kind: 'list'; readonly types: readonly TypeSummary[] }
  | { readonly kind: 'reference'; readonly type: TypeReference };

/**
 * Lists the built-in types and those of the project, if there is one, or describes one type. It
 * downloads nothing, so it knows a provider's types once `init` has installed it.
 */
export function types(options: TypesOptions = {}): Promise<TypesResult> {
  return withCommand({ ...options, offline: true }, async (command) => {
    const { type: wanted = '' } = options;
    const builtIn = await readBuiltInTypes();
    const project = await readProjectTypes(command, options, builtIn.types);
    const declared = byName(builtIn.types, project.declared);
    const exact = declared.get(wanted);
    if (exact) return { kind: 'reference', type: await describe(exact, declared, project) };

    const summaries = [...declared.values()].map(declaredSummary);
    for (const [source, shapes] of await project.loadProviders()) {
      const type = providerReference(source, shapes, wanted);
      if (type) return { kind: 'reference', type };
      summaries.push(...providerSummaries(source, shapes));
    }
    return { kind: 'list', types: matching(wanted, summaries) };
  });
}

/** The project's declaration of a name counts, and otherwise the first built-in one. */
function byName(builtIn: readonly DeclaredType[], own: readonly DeclaredType[]): DeclaredTypes {
  const declared = new Map<string, DeclaredType>();
  for (const type of builtIn) if (!declared.has(type.name)) declared.set(type.name, type);
  for (const type of own) declared.set(type.name, type);
  return declared;
}

/** A type that derives from a provider's has that one's attributes after its own properties. */
async function describe(
  type: DeclaredType,
  declared: DeclaredTypes,
  project: ProjectTypes,
): Promise<TypeReference> {
  const reference = JSON.parse(formatJson(declaredReference(type, declared))) as TypeReference;
  if (!type.providerType) return reference;
  const { source, mode, type: name } = type.providerType;
  const shape = (await project.loadProviders()).get(source)?.find(mode, name);
  const inherited = shape ? attributesOf(shape).filter((it) => !type.properties.has(it.name)) : [];
  return { ...reference, properties: [...reference.properties, ...inherited] };
}

/** By family, in the order in which the families first occur, and then by name. */
function matching(part: string, summaries: readonly TypeSummary[]): TypeSummary[] {
  const found = summaries.filter(({ name }) => name.toLowerCase().includes(part.toLowerCase()));
  if (found.length === 0) {
    const names = summaries.map(({ name }) => name);
    const hint =
      suggest(part, names) ??
      suggest(lastWordOf(part), names.map(lastWordOf)) ??
      importHint(part, summaries) ??
      'Run "topoplan types" for the list.';
    throw failure('unknown-type', `No type has "${part}" in its name.`, { hint });
  }
  const families = [...new Set(summaries.map(({ family }) => family))];
  return found.sort(
    (a, b) =>
      families.indexOf(a.family) - families.indexOf(b.family) || compareText(a.name, b.name),
  );
}

/** Nothing, for a name whose provider's types are known already. */
function importHint(name: string, summaries: readonly TypeSummary[]): string | undefined {
  const prefix = `${lastWordOf(name).split('_')[0]}_`;
  return summaries.some((it) => it.name.startsWith(prefix)) ? undefined : providerImportHint(name);
}
