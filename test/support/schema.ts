import { Ajv } from 'ajv';
import { CORE_SCHEMA, load, mergeTag } from 'js-yaml';
import { schema } from '../../src/api/schema.js';
import { parseYaml } from '../../src/model/yaml.js';
import { formatJson } from '../../src/model/json.js';

/** Gives the place and the cause of a document's errors: none if it passes. */
export type SchemaCheck = (document: unknown) => string[];

export async function compileSchema(): Promise<SchemaCheck> {
  const validate = new Ajv({ strictTypes: false, strictTuples: false }).compile(await schema());
  return (document) =>
    validate(document)
      ? []
      : (validate.errors ?? []).map(
          ({ instancePath, message, params }) =>
            `${instancePath} ${message} ${JSON.stringify(params).slice(0, 200)}`,
        );
}

/** In YAML 1.1. */
export function asParserReads(text: string): unknown {
  return JSON.parse(formatJson(parseYaml(text, 'blueprint.yaml').value));
}

/** In YAML 1.2 with merge keys. `undefined` for a text that only YAML 1.1 allows. */
export function asEditorReads(text: string): unknown {
  try {
    return load(text, { schema: CORE_SCHEMA.withTags(mergeTag), json: true });
  } catch {
    return undefined;
  }
}
