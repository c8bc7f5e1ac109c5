import { failure } from '../../model/diagnostic.js';
import { rendererFor } from '../../model/jinja.js';
import { piecesOf } from '../../model/jinja/tags.js';
import { isKnown, reveal } from '../../model/secret.js';
import type { Value, ValueMap } from '../../model/value.js';
import { withSecretsConcealed } from './definition.js';
import { preview } from '../written/preview.js';
import { manifestsOf, outlineOf, type Outline, type Template } from './rendering.js';

/** A file of manifests, which is rendered and parsed once for equal variables. */
export interface ManifestFile {
  readonly file: string;
  outline(variables: ValueMap): Outline;
  manifests(variables: ValueMap): readonly Value[];
}

/** `file` is what messages call it. */
export async function manifestFileOf(text: string, file: string): Promise<ManifestFile> {
  refuseContext(text, file);
  const template: Template = { text, file, render: await rendererFor(text) };
  return {
    file,
    outline: remembering((variables) => outlineOf(template, variables)),
    manifests: remembering((variables) =>
      manifestsOf(template, variables).map((manifest) => preview(withSecretsConcealed(manifest))),
    ),
  };
}

function remembering<T>(work: (variables: ValueMap) => T): (variables: ValueMap) => T {
  const answers = new Map<string, T>();
  return (variables) => {
    const { value, paths } = reveal(variables);
    const key = JSON.stringify([value, paths, isKnown(value)]);
    const answer = answers.get(key) ?? work(variables);
    answers.set(key, answer);
    return answer;
  };
}

/** Cloudify gives each template a `ctx`, which would be undefined here. */
function refuseContext(text: string, file: string): void {
  let line = 1;
  for (const { code, source } of piecesOf(text)) {
    if (/(?<![\w.'"])ctx\s*[.[]/.test(code)) {
      const hint = 'Pass what it needs in template_variables.';
      throw failure('unsupported-operation', 'ctx in a template is not supported.', {
        file,
        line,
        column: 1,
        hint,
      });
    }
    line += source.split('\n').length - 1;
  }
}
