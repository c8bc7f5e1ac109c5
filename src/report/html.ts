import { createHash } from 'node:crypto';
import type { Picture } from '../model/picture.js';

/** What the build makes of `viewer/`. */
export interface Viewer {
  readonly script: string;
  readonly style: string;
}

/**
 * One page that needs no network, and may use none. Users' text stands only in its JSON, from which
 * the script makes text nodes.
 */
export function htmlOf(picture: Picture, { script, style }: Viewer): string {
  const hash = (text: string): string =>
    `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
  const policy = `default-src 'none'; img-src data:; script-src ${hash(script)}; style-src ${hash(style)}`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>topoplan</title>
<style>${style}</style>
</head>
<body>
<noscript>This page needs JavaScript. "topoplan show FILE" prints the same as text.</noscript>
<script type="application/json" id="picture">${JSON.stringify(picture).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</body>
</html>
`;
}
