import type { ForeignDocument } from '../model/document.js';
import { isMap } from '../model/value.js';
import { parseDocument } from './foreign/parsing.js';
import { readPulumiState } from './foreign/pulumi-state.js';
import type { SealerFor } from './foreign/pulumi-values.js';
import { Source, wayToJson } from './foreign/source.js';
import { readStateFile } from './foreign/state-file.js';
import { readTerraformPlan } from './foreign/terraform-plan.js';
import { readTerraformState } from './foreign/terraform-state.js';

export interface ForeignOptions {
  /** Asked at most once, and only if a Pulumi state has secrets that a passphrase has sealed. */
  readonly sealerFor?: SealerFor;
}

/**
 * Reads a Terraform or OpenTofu plan or state, or a Pulumi state. Bytes that are not UTF-8 should
 * come as U+FFFD, so that a binary plan or UTF-16 is refused as what it is.
 */
export function readForeign(
  text: string,
  file: string,
  { sealerFor }: ForeignOptions = {},
): ForeignDocument {
  const source = new Source(text.replace(/^\uFEFF/, ''), file);
  const json = parseDocument(source);
  if (!isMap(json)) throw unrecognized(source);
  const has = (...keys: string[]): boolean => keys.some((key) => Object.hasOwn(json, key));

  if (has('encryption_version')) {
    throw source.refusal('encrypted-file', 'is encrypted by OpenTofu', {
      hint: 'Run "tofu show -json FILE > shown.json" where its key is configured, and pass that.',
    });
  }
  if (has('deployment', 'checkpoint', 'latest')) return readPulumiState(json, source, sealerFor);
  if (has('resource_changes', 'planned_values')) return readTerraformPlan(json, source);
  if (has('format_version')) return readTerraformState(json, source);
  if (has('version') && has('lineage', 'serial', 'terraform_version')) {
    return readStateFile(json, source);
  }
  throw unrecognized(source);
}

function unrecognized(source: Source): Error {
  return source.refusal('unknown-format', 'is JSON, but neither a plan nor a state', {
    hint: wayToJson,
  });
}
