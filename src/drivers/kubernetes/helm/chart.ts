import { createHash } from 'node:crypto';
import { failure, messageOf } from '../../../model/diagnostic.js';
import { sha256 } from '../../../model/digest.js';
import { canonicalText } from '../../../model/equality.js';
import { Literal, type ValueMap } from '../../../model/value.js';
import { parseYaml } from '../../../model/yaml.js';
import { plainAt, textAt } from '../objects/fields.js';

/** One copy of a chart, which is both rendered and installed. */
export interface Chart {
  readonly summary: { readonly name: string; readonly version: string; readonly digest: string };
  /** A folder's files by their paths, or an archive under ''. */
  readonly files: ReadonlyMap<string, Buffer>;
  /** Whether a template, be it a subchart's, seems to use each of these. */
  readonly uses: { readonly clock: boolean; readonly lookup: boolean; readonly revision: boolean };
}

type Entries = readonly (readonly [string, Buffer])[];

const largestChart = 256 * 1024 ** 2;

export function digestOfFiles(encoded: ValueMap): string {
  const archive = textAt(encoded, '');
  if (archive === undefined) return `sha256:${sha256(canonicalText(encoded))}`;
  return digestOfArchive(Buffer.from(archive, 'base64'));
}

function digestOfArchive(archive: Buffer): string {
  return `sha256:${createHash('sha256').update(archive).digest('hex')}`;
}

export async function chartOfFiles(encoded: ValueMap): Promise<Chart> {
  const files = new Map(
    Object.keys(encoded).map((path) => [path, Buffer.from(textAt(encoded, path) ?? '', 'base64')]),
  );
  const archive = files.get('');
  return archive ? chartOfArchive(archive) : describe(files, [...files], digestOfFiles(encoded));
}

export async function chartOfArchive(archive: Buffer): Promise<Chart> {
  return describe(new Map([['', archive]]), await entriesOf(archive), digestOfArchive(archive));
}

export function usesClock(text: string): boolean {
  return /\{\{[^{}]*\b(now|ago)\b/.test(text);
}

async function describe(files: Chart['files'], entries: Entries, digest: string): Promise<Chart> {
  const text = entries.find(([path]) => path === 'Chart.yaml')?.[1].toString() ?? '';
  const { value: metadata } = parseYaml(text, 'Chart.yaml');
  const [name, version] = ['name', 'version'].map((key) => {
    const value = plainAt(metadata, key);
    if (value instanceof Literal) return value.text;
    return typeof value === 'number' ? String(value) : textAt(value);
  });
  if (!name || !version) throw invalid('it has no Chart.yaml with a name and a version');
  const subcharts = entries.filter(([path]) => /(^|\/)charts\/[^/]+\.tgz$/.test(path));
  const packed = await Promise.all(subcharts.map(([, archive]) => entriesOf(archive)));
  const texts = [...entries, ...packed.flat()].map(([, content]) => content.toString('latin1'));
  const uses = {
    clock: texts.some(usesClock),
    lookup: texts.some((it) => /\{\{[^{}]*\blookup\b/.test(it)),
    revision: texts.some((it) => it.includes('.Revision')),
  };
  return { summary: { name, version, digest }, files, uses };
}

/** The files of an archive, by their paths within its one folder. */
async function entriesOf(archive: Buffer): Promise<Entries> {
  const { Parser } = await import('tar');
  const entries: [string, Buffer][] = [];
  let size = 0;
  return new Promise((resolve, reject) => {
    const parser = new Parser({
      strict: true,
      onReadEntry: (entry) => {
        size += entry.size;
        if (size > largestChart) return parser.abort(new Error('it is too large'));
        const chunks: Buffer[] = [];
        const path = entry.path.replace(/^[^/]*\//, '');
        entry.on('end', () => entries.push([path, Buffer.concat(chunks)]));
        entry.on('data', (chunk) => chunks.push(chunk));
      },
    });
    parser.on('error', (thrown) => reject(invalid(messageOf(thrown))));
    parser.on('end', () => resolve(entries));
    parser.end(archive);
  });
}

function invalid(reason: string): Error {
  return failure('invalid-chart', `The chart cannot be read: ${reason}.`, { path: ['chart'] });
}
