#!/usr/bin/env node
// Node's own loaders would take a sixth of a second to compile the command. So the build makes a
// function of each chunk and keeps its bytecode, and a run loads only those that it needs. Another
// build of Node compiles them afresh.
import { existsSync, readFileSync } from 'node:fs';
import { Script } from 'node:vm';

type Chunk = (load: (name: string) => unknown, module: { exports: object }, file: string) => void;

const engine = `${process.platform}-${process.arch}-${process.version}`;
const hasBytecode = existsSync(`${__dirname}/command/${engine}`);
const loaded = new Map<string, object>();

function load(name: string): unknown {
  if (!name.startsWith('./')) return require(name);
  const known = loaded.get(name);
  if (known) return known;
  const filename = `${__dirname}/command/${name.slice(2)}`;
  const cachedData = hasBytecode
    ? readFileSync(`${__dirname}/command/${engine}/${name}`)
    : undefined;
  const script = new Script(readFileSync(filename, 'utf8'), { filename, cachedData });
  const module = { exports: {} };
  (script.runInThisContext() as Chunk)(load, module, __filename);
  // Chunks form no cycle and reassign no export, so plain values can stand for the slower getters.
  const values = { ...module.exports, __esModule: true };
  loaded.set(name, values);
  return values;
}

load('./main.js');
