import { error, TopoplanError, type Diagnostic } from '../../model/diagnostic.js';
import { ownBackend } from '../../model/module/names.js';
import type { Instance } from '../../model/topology.js';
import { isEmpty, partAt, peek } from '../written/preview.js';
import { earlyBoolean, inside, propertyOf, type Written } from '../written/written.js';

const byAnalyzer = 'and check the plan with an analyzer, which sees inside the module:';

const sideTools = new Map([
  ['tflint', "and run tflint on the module's folder in your pipeline."],
  ['tfsec', `${byAnalyzer} --analyzer trivy has tfsec's rules.`],
  ['opa', `${byAnalyzer} --analyzer conftest:DIR runs Rego.`],
  [
    'terratag',
    "and set tags in the module or its provider's default_tags. An analyzer can require them.",
  ],
  ['infracost', 'and give infracost what "topoplan plan --json" prints.'],
]);

/** Refuses each of a module's settings that would have the plugin do more than run the module. */
export function refuseExtras(instance: Instance): void {
  const config = propertyOf(instance, 'resource_config');
  const problems: Diagnostic[] = [];
  const refuse = ({ locate }: Written, what: string, hint: string): void => {
    problems.push(error('unsupported', `${what} is not supported.`, { ...locate(), hint }));
  };
  for (const [tool, wayOut] of sideTools) {
    const enable = inside(propertyOf(instance, `${tool}_config`), 'enable');
    if (!earlyBoolean(enable)) continue;
    refuse(enable, `Running ${tool} on a Terraform module`, `Set enable to false, ${wayOut}`);
  }
  // The plugin writes no backend that has no options.
  const backend = inside(config, 'backend');
  if (!isEmpty(partAt(backend.value, 'options'))) {
    const hint = `topoplan keeps the module's state. Save any that exists with "tofu state pull", remove the backend, and run "topoplan import ${instance.address.node} FILE".`;
    refuse(backend, "A Terraform module's backend setting", hint);
  }
  const secrets = inside(config, 'store_output_secrets');
  if (!isEmpty(secrets.value)) {
    const hint =
      'Read the output with get_attribute, or publish it as a capability. It stays secret.';
    refuse(secrets, 'store_output_secrets', hint);
  }
  if (problems.length > 0) throw new TopoplanError(problems);
}

export function overridesBackend(config: Written): boolean {
  return peek(partAt(config.value, 'backend', 'name')) === ownBackend;
}
