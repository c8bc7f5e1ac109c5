import { unknown, type Value } from '../../model/value.js';
import { readFile } from '../kubernetes/source-file.js';
import { earlyText, type Written } from '../written/written.js';
import type { CloudNode } from './cloud-node.js';

/** The text of the blueprint's file at a path. It is unknown where the path's input is missing. */
export async function fileText({ context }: CloudNode, path: Written): Promise<Value> {
  const name = earlyText(path);
  return name === undefined ? unknown : readFile(name, path, context);
}
