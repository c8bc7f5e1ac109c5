import type { DataTypeDeclaration, PropertyDeclarations } from '../../model/library.js';
import { anyMap, each, emptyString, off, on } from '../declare/properties.js';
import { under } from '../declare/spellings.js';

export const dataPrefix = 'cloudify.types.terraform.';

export const defaultSource =
  'https://releases.hashicorp.com/terraform/1.5.7/terraform_1.5.7_linux_amd64.zip';

export const directories = each('string?', 'executable_path storage_path plugins_dir');

/** A program that runs beside Terraform, and the GitHub release that it is installed from. */
function tool(
  repository: string,
  asset: string,
  properties: PropertyDeclarations,
): DataTypeDeclaration {
  return {
    properties: {
      enable: off,
      installation_source: [
        'string',
        `https://github.com/${repository}/releases/download/${asset}`,
      ],
      executable_path: 'string?',
      ...properties,
    },
  };
}

export const dataTypes = under<DataTypeDeclaration>(dataPrefix, {
  DirectoryConfig: { properties: directories },
  InstallConfig: {
    properties: {
      use_existing_resource: off,
      installation_source: ['string', defaultSource],
      plugins: anyMap,
    },
  },
  RootModule: {
    properties: {
      // A SourceSpecification, or the bare location that releases before 0.15 take.
      source: 'any',
      source_path: emptyString,
      backend: [`${dataPrefix}Backend`, {}],
      // A Provider, or the bare list of providers that releases before 0.18.11 take.
      provider: ['any', { filename: 'provider.tf' }],
      required_providers: [`${dataPrefix}RequiredProviders`, {}],
      ...each(anyMap, 'variables environment_variables'),
      tfvars: 'string?',
      flags_override: ['list', []],
      log_stdout: on,
      store_output_secrets: 'dict?',
      obfuscate_sensitive: off,
    },
  },
  SourceSpecification: {
    properties: { location: 'string', ...each('string?', 'username password') },
  },
  Backend: { properties: { name: 'string?', ...each('any?', 'options credentials') } },
  Provider: {
    properties: {
      filename: ['string', 'provider.tf'],
      providers: 'list?',
      name: 'string?',
      options: 'any?',
    },
  },
  RequiredProviders: {
    properties: { filename: ['string', 'versions.tf.json'], required_providers: 'dict?' },
  },
  tflint: tool('terraform-linters/tflint', 'v0.34.1/tflint_linux_amd64.zip', {
    config: 'any?',
    flags_override: ['list', [{ loglevel: 'debug' }]],
    env: 'dict?',
  }),
  tfsec: tool('aquasecurity/tfsec', 'v1.1.3/tfsec-linux-amd64', {
    config: 'any?',
    flags_override: ['list', ['soft_fail']],
  }),
  terratag: tool('env0/terratag', 'v0.1.35/terratag_0.1.35_linux_amd64.tar.gz', {
    tags: ['dict', {}],
    flags_override: 'list?',
  }),
  infracost: tool('infracost/infracost', 'v0.10.30/infracost-linux-amd64.tar.gz', {
    api_key: emptyString,
  }),
  opa: tool('open-policy-agent/opa', 'v0.47.4/opa_linux_amd64_static', {
    ...each('any?', 'config policy_bundles'),
    flags_override: 'list?',
  }),
});
