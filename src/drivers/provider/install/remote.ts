import * as v from 'valibot';
import type { PlatformHashes } from '../../../formats/lock-file.js';
import { downloadFailure, downloadText, type DownloadOptions } from '../../../plugin/download.js';
import type { Version } from './version.js';

/** A server that offers the releases of one provider. */
export interface Remote {
  /** For messages. */
  readonly place: string;
  versions(): Promise<Version[]>;
  /** Undefined if the release has no package for this platform. */
  offer(version: Version): Promise<Offer | undefined>;
}

export interface Offer {
  readonly url: URL;
  /** For each scheme that appears here, the package must have one of these hashes. */
  readonly hashes: readonly string[];
  readonly published: PlatformHashes;
}

export interface Reply<T> {
  readonly content: T;
  /** Resolves a link in the content. */
  link(reference: string): URL;
}

/** Gives undefined for a 404. */
export async function downloadJson<T>(
  url: URL,
  schema: v.GenericSchema<unknown, T>,
  options: DownloadOptions,
): Promise<Reply<T> | undefined> {
  const reply = await downloadText(url, options);
  if (!reply) return undefined;
  let data: unknown;
  try {
    data = JSON.parse(reply.text);
  } catch (thrown) {
    throw downloadFailure(url, 'the reply is not JSON', thrown);
  }
  const result = v.safeParse(schema, data);
  if (!result.success) {
    const field = v.getDotPath(result.issues[0]) ?? 'content';
    throw downloadFailure(url, `the reply has no valid ${field}`);
  }
  const link = (reference: string): URL => {
    if (URL.canParse(reference, reply.url.href)) return new URL(reference, reply.url);
    throw downloadFailure(url, 'the reply holds a link that is not a URL');
  };
  return { content: result.output, link };
}

/** A URL below `base`, whether or not that ends in a slash. */
export function below(base: URL, path: string): URL {
  const url = new URL(base);
  url.pathname = `${url.pathname.replace(/\/$/, '')}/${path}`;
  return url;
}
