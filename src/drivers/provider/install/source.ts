import { failure } from '../../../model/diagnostic.js';

const defaultHost = 'registry.opentofu.org';

/** Which provider is meant. Each part is safe as a segment of a path or URL. */
export interface Source {
  /** `HOST/NAMESPACE/TYPE`. */
  readonly name: string;
  readonly host: string;
  readonly namespace: string;
  readonly type: string;
  /** Whether the host was written. If not, a local folder may hold the provider under any host. */
  readonly hasHost: boolean;
}

const label = '[a-z0-9](?:[a-z0-9-]*[a-z0-9])?';
const sourcePattern = new RegExp(
  `^(?:(${label}(?:\\.${label})*(?::\\d{1,5})?)/)?(${label})/(${label})$`,
);

export function parseSource(text: string): Source {
  const [, written, namespace, type] = sourcePattern.exec(text.toLowerCase()) ?? [];
  if (namespace === undefined || type === undefined) {
    throw failure('invalid-provider-source', `"${text}" is not a provider's source.`, {
      hint: 'Write NAMESPACE/TYPE or HOST/NAMESPACE/TYPE, such as hashicorp/random.',
    });
  }
  const host = written?.replace(/:443$/, '') ?? defaultHost;
  const name = `${host}/${namespace}/${type}`;
  return { name, host, namespace, type, hasHost: written !== undefined };
}

const goNames = new Map([
  ['win32', 'windows'],
  ['sunos', 'solaris'],
  ['x64', 'amd64'],
  ['ia32', '386'],
]);

/** This machine as providers' packages name it: `linux_amd64`. */
export const platform = [process.platform, process.arch]
  .map((name) => goNames.get(name) ?? name)
  .join('_');

/** The version and platform in `terraform-provider-TYPE_VERSION_OS_ARCH.zip`. */
export function parseArchiveName(
  source: Source,
  file: string,
): { readonly version: string; readonly platform: string } | undefined {
  const pattern = /^terraform-provider-([^_]+)_([^_]+)_([a-z0-9]+_[a-z0-9]+)\.zip$/i;
  const [, type, version, target] = pattern.exec(file) ?? [];
  if (type?.toLowerCase() !== source.type || !version || !target) return undefined;
  return { version, platform: target.toLowerCase() };
}
