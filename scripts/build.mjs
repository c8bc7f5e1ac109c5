// Builds dist/: the command, the library and the analyzer kit as chunks, and their types.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { build, transform } from 'esbuild';

const root = join(import.meta.dirname, '..');
const { dependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

rmSync(join(root, 'dist'), { recursive: true, force: true });
const shared = {
  absWorkingDir: root,
  bundle: true,
  // The libraries that most commands load are bundled, which starts sooner, and so are listed
  // under devDependencies.
  external: Object.keys(dependencies),
  loader: { '.py': 'text' },
  platform: 'node',
  target: 'node20.19',
  logLevel: 'warning',
};
await build({
  ...shared,
  entryPoints: {
    index: 'src/api/index.ts',
    analyzer: 'src/policy/kit/index.ts',
    'analyzer-worker': 'src/policy/module/worker.ts',
  },
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  splitting: true,
  format: 'esm',
});

// The script and the style of the page that draws a plan. `light-dark()` sets the oldest browsers.
await build({
  absWorkingDir: root,
  entryPoints: ['src/viewer/main.ts', 'src/viewer/style.css'].map((it) => ({
    in: it,
    out: 'viewer',
  })),
  outdir: 'dist',
  bundle: true,
  minify: true,
  format: 'iife',
  target: ['chrome123', 'firefox126', 'safari17.5'],
  logLevel: 'warning',
});

// The command is chunks too, each made a function that `cli/launcher.ts` runs.
await build({
  ...shared,
  entryPoints: ['src/cli/launcher.ts'],
  outfile: 'dist/topoplan.cjs',
  format: 'cjs',
});
const command = join(root, 'dist', 'command');
const bytecode = join(command, `${process.platform}-${process.arch}-${process.version}`);
const { metafile, outputFiles } = await build({
  ...shared,
  entryPoints: ['src/cli/main.ts'],
  outdir: command,
  splitting: true,
  format: 'esm',
  metafile: true,
  write: false,
});
mkdirSync(bytecode, { recursive: true });
const asFunction = {
  format: 'cjs',
  platform: 'neutral',
  supported: { 'dynamic-import': false },
  define: { 'import.meta.url': 'launcherFile' },
  banner: "(function (require, module, launcherFile) { 'use strict';",
  footer: '})',
};
const chunks = await Promise.all(outputFiles.map(({ text }) => transform(text, asFunction)));
setFlagsFromString('--no-lazy');
const scripts = chunks.map(
  ({ code }, index) => new Script(code, { filename: basename(outputFiles[index].path) }),
);
// Bytecode is taken only by an engine that has the flags under which it was saved.
setFlagsFromString('--lazy');
for (const [index, { path }] of outputFiles.entries()) {
  writeFileSync(path, chunks[index].code);
  writeFileSync(join(bytecode, basename(path)), scripts[index].createCachedData());
}

const bundled = new Set(
  Object.keys(metafile.inputs).flatMap(
    (path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
  ),
);
const notices = [...bundled]
  .toSorted((a, b) => a.localeCompare(b))
  .map((folder) => {
    const licence = readdirSync(join(root, folder)).find((name) => /^licen[cs]e/i.test(name));
    return `${folder.split('node_modules/').at(-1)}\n\n${readFileSync(join(root, folder, licence), 'utf8')}`;
  });
writeFileSync(join(root, 'dist', 'THIRD-PARTY-NOTICES.txt'), notices.join('\n\n'));

const compiler = join(root, 'node_modules', '.bin', 'tsc');
execFileSync(compiler, ['-p', 'tsconfig.build.json', '--noCheck'], { cwd: root, stdio: 'inherit' });
