// Loaded on demand. A bundled CommonJS package has its named exports only in a static import.
import { Ajv } from 'ajv';
import { fullFormats } from 'ajv-formats/dist/formats.js';

export function newSchemaChecker(): Ajv {
  return new Ajv({
    allErrors: true,
    strict: false,
    logger: false,
    validateSchema: false,
    meta: false,
    formats: fullFormats,
  });
}
