#!/usr/bin/env node
// Loading and compiling the command's modules would take a sixth of a second, so the build joins
// them into one function and keeps its bytecode. Another build of Node compiles it afresh.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Script } from 'node:vm';

const filename = join(import.meta.dirname, 'command.js');
const bytecode = `${filename}.${process.platform}-${process.arch}-${process.version}`;
const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
const script = new Script(readFileSync(filename, 'utf8'), { filename, cachedData });
const start = script.runInThisContext() as (require: NodeJS.Require, url: string) => void;
start(createRequire(import.meta.url), import.meta.url);
