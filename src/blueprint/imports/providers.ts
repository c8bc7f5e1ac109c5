import type { Mode } from '../../model/address.js';
import { currentSource } from '../../model/resource.js';
import type { Instance, ProviderImport } from '../../model/topology.js';
import { expressionMapOf } from '../functions/intrinsic.js';
import type { Report } from '../report.js';
import type { Fragment } from '../syntax/fragment.js';

export const providerPrefix = 'provider:';

const name = '[a-z0-9](?:[a-z0-9_-]*[a-z0-9])?';
const sourcePattern = new RegExp(`^(?:[a-z0-9][a-z0-9.-]*(?::\\d+)?/)?${name}/${name}$`);

/** Adds a `provider:` import. Several files may import one provider, and one may give settings. */
export function addProvider(
  providers: Map<string, ProviderImport>,
  reference: string,
  line: Fragment,
  settings: Fragment,
  report: Report,
): void {
  const [, written = '', query] = /^provider:([^?]*)(?:\?(.*))?$/s.exec(reference) ?? [];
  const source = currentSource(written.trim().toLowerCase());
  const version = /^version=([^&]*\d[^&]*)$/.exec(query ?? '')?.[1]?.trim();
  if (!sourcePattern.test(source) || (query !== undefined && version === undefined)) {
    const hint = 'Write provider:[HOST/]NAMESPACE/TYPE, then ?version=CONSTRAINT if you want one.';
    report.error('invalid-import', `"${reference}" does not name a provider.`, line.locate, hint);
    report.mute('unknown-type');
    return;
  }

  const earlier = providers.get(source);
  const hasSettings = settings.keys().length > 0;
  if (earlier && hasSettings && Object.keys(earlier.settings).length > 0) {
    const hint = 'Keep one set of defaults, and give a node its own under "provider".';
    report.error('import-conflict', `${source} is given settings twice.`, line.locate, hint);
  }
  const versions = new Set([earlier?.version, version].filter((found) => found !== undefined));
  providers.set(source, {
    source,
    ...(versions.size > 0 && { version: [...versions].join(', ') }),
    locate: earlier?.locate ?? line.locate,
    settings: earlier && !hasSettings ? earlier.settings : expressionMapOf(settings),
    locateSetting: earlier && !hasSettings ? earlier.locateSetting : settings.locate,
  });
}

export type ProviderType = NonNullable<Instance['providerType']>;

/** What a type name that nothing declares would be in each provider that may own it. */
export function providerTypesNamed(typeName: string, sources: Iterable<string>): ProviderType[] {
  const mode: Mode = typeName.startsWith('data.') ? 'data' : 'managed';
  const type = mode === 'data' ? typeName.slice('data.'.length) : typeName;
  return [...sources]
    .filter((source) => {
      const segment = source.slice(source.lastIndexOf('/') + 1);
      return type === segment || type.startsWith(`${segment.split('-')[0]}_`);
    })
    .map((source) => ({ source, mode, type }));
}

const hashicorpProviders = new Set(
  [
    'archive aws awscc azuread azurerm cloudinit consul dns external google helm http',
    'kubernetes local nomad null random time tls vault',
  ].flatMap((row) => row.split(' ')),
);

/** The import that an unknown type seems to need. */
export function providerImportHint(typeName: string): string | undefined {
  const [, prefix = '', rest] = /^(?:data\.)?([a-z][a-z0-9]*)(_[a-z0-9_]+)?$/.exec(typeName) ?? [];
  if (hashicorpProviders.has(prefix)) return `Add "provider:hashicorp/${prefix}" to imports.`;
  if (rest === undefined) return undefined;
  return `If it is a provider's type, add "provider:NAMESPACE/${prefix}" to imports.`;
}
