import * as v from 'valibot';
import { failure } from '../../../model/diagnostic.js';
import { displayUrl, downloadFailure, downloadText, isLoopback } from '../../../plugin/download.js';
import type { DownloadOptions } from '../../../plugin/download.js';
import { below, downloadJson, type Offer, type Remote } from './remote.js';
import { parseArchiveName, platform, type Source } from './source.js';
import { parseVersion, type Version } from './version.js';

const servicesSchema = v.object({ 'providers.v1': v.optional(v.string()) });

const versionsSchema = v.object({
  versions: v.nullish(
    v.array(v.object({ version: v.string(), protocols: v.nullish(v.array(v.string()), []) })),
    [],
  ),
});

const packageSchema = v.object({
  os: v.string(),
  arch: v.string(),
  filename: v.string(),
  download_url: v.string(),
  shasums_url: v.string(),
  shasum: v.pipe(v.string(), v.toLowerCase(), v.regex(/^[0-9a-f]{64}$/)),
});

/** Finds a source's registry by service discovery, and speaks the provider registry protocol. */
export async function openRegistry(source: Source, options: DownloadOptions): Promise<Remote> {
  const address = `https://${source.host}/.well-known/terraform.json`;
  if (!URL.canParse(address)) {
    throw failure('invalid-provider-source', `${source.host} is not a valid host.`);
  }
  const discovery = new URL(address);
  if (isLoopback(discovery)) discovery.protocol = 'http:';
  const services = await downloadJson(discovery, servicesSchema, options);
  const service = services?.content['providers.v1'];
  if (!services || service === undefined) {
    throw downloadFailure(discovery, 'this host is not a provider registry');
  }
  const base = below(services.link(service), `${source.namespace}/${source.type}`);

  return {
    place: `the registry ${source.host}`,
    versions: async () => {
      const reply = await downloadJson(below(base, 'versions'), versionsSchema, options);
      return (reply?.content.versions ?? [])
        .filter(({ protocols }) => protocols.length === 0 || protocols.some(isSpoken))
        .flatMap(({ version }) => parseVersion(version) ?? []);
    },
    offer: (version) => offerOf(source, version, base, options),
  };
}

function isSpoken(protocol: string): boolean {
  return /^[56](\.|$)/.test(protocol);
}

async function offerOf(
  source: Source,
  version: Version,
  base: URL,
  options: DownloadOptions,
): Promise<Offer | undefined> {
  const url = below(base, `${version.text}/download/${platform.replace('_', '/')}`);
  const reply = await downloadJson(url, packageSchema, options);
  if (!reply) return undefined;
  const { os, arch, filename, shasum, download_url, shasums_url } = reply.content;
  if (`${os}_${arch}` !== platform) throw downloadFailure(url, `it describes ${os}_${arch}`);

  const sumsUrl = reply.link(shasums_url);
  const sumsFile = await downloadText(sumsUrl, options);
  if (!sumsFile) throw downloadFailure(sumsUrl, 'the server answered 404');
  const sums = parseSums(sumsFile.text);
  if (sums.get(filename) !== shasum) {
    const claim = `The registry's checksum for ${filename} is not the one in ${displayUrl(sumsUrl)}.`;
    throw failure('provider-mismatch', claim, { hint: "Tell the provider's publisher." });
  }
  const zh = [...sums].flatMap(([file, sum]): [string, string][] => {
    const archive = parseArchiveName(source, file);
    return archive?.version === version.text ? [[archive.platform, `zh:${sum}`]] : [];
  });
  return {
    url: reply.link(download_url),
    hashes: [`zh:${shasum}`],
    published: { h1: {}, zh: Object.fromEntries(zh) },
  };
}

/** The output of `sha256sum`, by file name. */
function parseSums(text: string): ReadonlyMap<string, string> {
  const lines = text.matchAll(/^([0-9a-f]{64})[ \t]+\*?(\S+)/gim);
  return new Map([...lines].map(([, sum = '', file = '']) => [file, sum.toLowerCase()]));
}
