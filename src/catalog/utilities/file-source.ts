import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import { failure, warning } from '../../model/diagnostic.js';
import type { Expression } from '../../model/expression.js';
import { isUrl } from '../../model/files.js';
import type { Instance } from '../../model/topology.js';
import { unknown } from '../../model/value.js';
import { words } from '../declare/properties.js';
import { isEmpty } from '../written/preview.js';
import {
  earlyBoolean,
  earlyText,
  inside,
  propertyOf,
  requireKeys,
  type Written,
} from '../written/written.js';
import type { MappingContext } from '../mapping.js';
import { hasTemplateSyntax, renderingOf } from './template.js';

/** A member of a File's `resource_config`. */
export type FileSetting = (name: string) => Written;

export interface FileSource {
  readonly content: Expression;
  readonly encoding: 'utf8' | 'base64';
  readonly isRendered: boolean;
}

const configKeys = words(
  'resource_path template_variables allow_failure',
  'file_path owner mode use_sudo',
);

/** What the `inputs` of its creation give wins over the property. */
export function fileSettingOf(instance: Instance, inputs: Written): FileSetting {
  const [own, given] = [propertyOf(instance, 'resource_config'), inside(inputs, 'resource_config')];
  for (const config of [own, given]) requireKeys(config, configKeys);
  return (name) => inside(isEmpty(inside(given, name).value) ? own : given, name);
}

/** Undefined where the blueprint lacks the file, and `allow_failure` lets that pass. */
export async function fileSourceOf(
  setting: FileSetting,
  instance: Instance,
  context: MappingContext,
): Promise<FileSource | undefined> {
  const source = setting('resource_path');
  const path = earlyText(source);
  if (path === undefined) return { content: unknown, encoding: 'utf8', isRendered: false };
  const bytes = await bytesAt(path, context);
  if (!bytes) {
    const message = `There is no file ${path}.`;
    if (!earlyBoolean(setting('allow_failure'))) {
      throw failure('missing-file', message, source.locate());
    }
    context.warn(warning('missing-file', `${message} Nothing is written.`, source.locate()));
    return undefined;
  }
  const encoding = isUtf8(bytes) && !bytes.includes(0) ? 'utf8' : 'base64';
  const [content, variables] = [bytes.toString(encoding), setting('template_variables')];
  if (encoding !== 'utf8' && !isEmpty(variables.value)) {
    throw failure('invalid-template', `The template ${path} is not UTF-8 text.`, source.locate());
  }
  if (variables.value === null || !hasTemplateSyntax(content)) {
    return { content, encoding, isRendered: false };
  }
  const rendering = await renderingOf({ path, text: content, variables }, instance, context);
  return { content: rendering, encoding, isRendered: true };
}

async function bytesAt(path: string, { files }: MappingContext): Promise<Buffer | undefined> {
  if (isUrl(path)) {
    const text = await files.read(path);
    return text === undefined ? undefined : Buffer.from(text);
  }
  const base64 = (await files.readTree(posix.normalize(path)))?.[''];
  return base64 === undefined ? undefined : Buffer.from(base64, 'base64');
}
