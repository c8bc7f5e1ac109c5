import * as v from 'valibot';
import { hashPatterns, platformPattern } from '../../../formats/lock-file.js';
import { failure } from '../../../model/diagnostic.js';
import { displayUrl, downloadFailure, type DownloadOptions } from '../../../plugin/download.js';
import { below, downloadJson, type Remote } from './remote.js';
import { platform, type Source } from './source.js';
import { parseVersion } from './version.js';

const indexSchema = v.object({ versions: v.record(v.string(), v.unknown()) });

const releaseSchema = v.object({
  archives: v.record(
    v.string(),
    v.object({ url: v.string(), hashes: v.nullish(v.array(v.string()), []) }),
  ),
});

type Archives = v.InferOutput<typeof releaseSchema>['archives'];

/** Speaks the provider network mirror protocol. */
export function openMirror(source: Source, address: string, options: DownloadOptions): Remote {
  if (!URL.canParse(address)) {
    throw failure('invalid-mirror', 'The address of the provider mirror is not a URL.', {
      hint: 'Set TOPOPLAN_PROVIDER_MIRROR to a URL such as https://mirror.example.com/providers/.',
    });
  }
  const root = new URL(address);
  const base = below(root, source.name);

  return {
    place: `the mirror ${displayUrl(root)}`,
    versions: async () => {
      const reply = await downloadJson(below(base, 'index.json'), indexSchema, options);
      return Object.keys(reply?.content.versions ?? {}).flatMap((text) => parseVersion(text) ?? []);
    },
    offer: async (version) => {
      const url = below(base, `${version.text}.json`);
      const reply = await downloadJson(url, releaseSchema, options);
      const archive = reply?.content.archives[platform];
      if (!reply || !archive) return undefined;
      const hashes = archive.hashes.filter((hash) => /^(h1|zh):/.test(hash));
      if (hashes.length === 0 && archive.hashes.length > 0) {
        throw downloadFailure(url, 'none of its hashes is of a kind that topoplan can check');
      }
      const { archives } = reply.content;
      const published = { h1: hashesOf(archives, 'h1'), zh: hashesOf(archives, 'zh') };
      return { url: reply.link(archive.url), hashes, published };
    },
  };
}

/** Leaves out a platform that lists several, since any one of them may be the true one. */
function hashesOf(archives: Archives, scheme: 'h1' | 'zh'): Record<string, string> {
  return Object.fromEntries(
    Object.entries(archives).flatMap(([target, { hashes }]) => {
      const [only, ...more] = hashes.filter((hash) => hashPatterns[scheme].test(hash));
      return only && more.length === 0 && platformPattern.test(target) ? [[target, only]] : [];
    }),
  );
}
