import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const root = join(import.meta.dirname, '..', '..');

/** From the root. */
export const pages = [
  'README.md',
  ...readdirSync(join(root, 'docs')).flatMap((name) =>
    name.endsWith('.md') ? `docs/${name}` : [],
  ),
];

export const textOf = (page: string): string => readFileSync(join(root, page), 'utf8');

const fenced = /^( *)```(\w*)\n(.*?)^\1```$/gms;

export function blocksOf(page: string): { language: string; text: string }[] {
  return [...textOf(page).matchAll(fenced)].map(([, , language = '', text = '']) => ({
    language,
    text,
  }));
}

export const proseOf = (page: string): string => textOf(page).replace(fenced, '');
