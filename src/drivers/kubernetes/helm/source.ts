import { failure } from '../../../model/diagnostic.js';
import { valueAt, type Path } from '../../../model/path.js';
import { holdsSecret } from '../../../model/secret.js';
import { loginIn } from '../../../model/url-login.js';
import type { ValueMap } from '../../../model/value.js';
import { listAt, textAt } from '../objects/fields.js';
import { flagValue, readFlags, type Flags } from './flags.js';
import { flagsOf, isLocal } from './inputs.js';

/** Where a remote chart comes from. */
export interface Source {
  /** The URL is that of a chart's archive, of a chart in a registry, or of a repository. */
  readonly kind: 'archive' | 'registry' | 'repository';
  readonly url: URL;
  /** The chart's name, where the inputs leave its version open to a choice. */
  readonly name: string | undefined;
  /** An exact version, or a range. */
  readonly version: string | undefined;
  readonly flags: Flags;
}

/** Undefined for a local chart. */
export function sourceOf(inputs: ValueMap): Source | undefined {
  if (isLocal(inputs)) return undefined;
  const chart = textAt(inputs, 'chart') ?? '';
  const flags = new Map([...readFlags(listAt(inputs, 'repository', 'flags')), ...flagsOf(inputs)]);
  const repository = flagValue(flags, 'repo') ?? textAt(inputs, 'repository', 'url');
  const version = flagValue(flags, 'version');
  const isUrl = chart.includes('://');
  if (!isUrl && repository === undefined) {
    throw failure('invalid-release', 'This chart is not a URL, and has no repository or files.', {
      path: ['chart'],
      hint: 'Relate the release to a Repo node, or give it the flag "repo".',
    });
  }
  const url = parseUrl(isUrl ? chart : (repository ?? ''), isUrl ? 'chart' : 'repository');
  if (isUrl && url.protocol !== 'oci:') {
    return { kind: 'archive', url, name: undefined, version: undefined, flags };
  }
  const isRegistry = url.protocol === 'oci:';
  const shown = [['chart'], ...(isRegistry && !isUrl ? [['repository', 'url']] : [])];
  // A login makes its URL secret, and helm is given the two apart.
  const path = shown.find(
    (it) => holdsSecret(valueAt(inputs, it) ?? null) && !hasLogin(inputs, it),
  );
  if (path) {
    const message = 'This cannot be a secret, since helm takes it only on its command line.';
    throw failure('secret-on-command-line', message, { path });
  }
  const name = chart.slice(chart.lastIndexOf('/') + 1);
  if (!isRegistry) return { kind: 'repository', url, name, version, flags };
  if (!isUrl) url.pathname = `${url.pathname.replace(/\/$/, '')}/${name}`;
  return { kind: 'registry', url, name: /[:@]/.test(name) ? undefined : name, version, flags };
}

export function hasLogin(inputs: ValueMap, path: Path): boolean {
  return loginIn(textAt(inputs, ...path) ?? '') !== undefined;
}

function parseUrl(text: string, input: string): URL {
  if (/^(https?|oci):\/\//.test(text) && URL.canParse(text)) return new URL(text);
  const message = `The ${input} must be an http, https or oci URL.`;
  throw failure('invalid-release', message, { path: [input] });
}

/** The same for sources that ask for the same chart, whatever the credentials. */
export function identityOf({ url, name, version, flags }: Source): string {
  const place = [url.protocol, url.host, url.pathname, url.search];
  return JSON.stringify([
    place,
    name,
    version,
    flagValue(flags, 'devel'),
    flagValue(flags, 'verify'),
  ]);
}
