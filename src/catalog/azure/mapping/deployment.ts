import { concealedIn } from '../../../model/credentials.js';
import { failure, warning } from '../../../model/diagnostic.js';
import { Call, type Expression } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import type { ImportId } from '../../../model/resource.js';
import type { CloudNode, Handle } from '../../cloud/cloud-node.js';
import { unsupported } from '../../cloud/field-table.js';
import { fileText } from '../../cloud/file-text.js';
import { isExternal } from '../../cloud/ownership.js';
import { isSame } from '../../cloud/sameness.js';
import { isLate } from '../../written/preview.js';
import { propertyOf, type Written } from '../../written/written.js';
import { azure, generatedName } from './names.js';
import { byResourceId, type AzureType } from './regular.js';
import { isNameOf, tiedName } from './scope.js';
import {
  parametersText,
  templateText,
  unsteadyParameters,
  withSecureConcealed,
} from './template.js';

export const deploymentType = 'cloudify.azure.Deployment';
const resource = 'azurerm_resource_group_template_deployment';

/** An input of the creating operation wins over the property. */
function settingOf({ creation, properties }: CloudNode, key: string): Written {
  const [given, own] = [creation.written(key), properties.written(key)];
  return creation.has(key) ? given : own;
}

async function templateOf(node: CloudNode): Promise<Expression> {
  const [inline, file] = [settingOf(node, 'template'), settingOf(node, 'template_file')];
  if (inline.value !== null) return inline.value;
  if (file.value === null) throw node.mistake('A Deployment needs a template or a template_file.');
  return fileText(node, file);
}

/**
 * The plugin makes the group if it does not exist. Here the blueprint decides: the group is the
 * deployment's own unless another node stands for it.
 */
function isOthers(node: CloudNode, group: Expression): boolean {
  const groups = azure('ResourceGroup');
  return (
    node.related(...groups).some((it) => isLate(group) || isNameOf(it, group)) ||
    node
      .related(deploymentType)
      .some(
        (it) => isNameOf(it, group) || isSame(it.property('resource_group_name').value, group),
      ) ||
    node.context.instances.some(
      (it) =>
        groups.some((type) => it.hierarchy.includes(type)) &&
        isSame(propertyOf(it, 'name').value, group),
    )
  );
}

/** To adopt a group that the plugin only found would have a destroy delete all that is in it. */
const groupId: ImportId = ({ property }) => {
  if (property('__CREATED_RESOURCE_GROUP') !== false) {
    return pythonText(property('resource_id') ?? '').replace(/\/providers\/.*/, '');
  }
  throw failure('preexisting', 'This resource group was there before the Deployment.', {
    hint: 'Add a ResourceGroup node of its name, with use_external_resource.',
  });
};

function ownGroup(node: CloudNode, name: Expression, isNamed: boolean): Handle {
  return node.resource(
    'azurerm_resource_group',
    { name, location: node.properties.take('location') },
    {
      // The plugin takes a group as it finds it, so these are not the blueprint's to say.
      ignoreChanges: ['tags', ...(isNamed ? [] : ['name'])],
      importId: groupId,
    },
  );
}

/** To ignore the difference would have an edit of the template send Azure no secure value. */
function warnOfRedeploying({ instance, context }: CloudNode, parameters: readonly string[]): void {
  const isIgnored = instance.lifecycle.ignoreChanges.some(([it]) => it === 'parameters_content');
  if (parameters.length === 0 || isIgnored) return;
  const message = `Each apply will deploy this template again, as Azure does not give back ${parameters.join(', ')} as sent.`;
  const hint =
    'Give a value where the default is an expression. For a secure parameter, set "lifecycle: {ignore_changes: [parameters_content]}", and apply each later edit with --replace.';
  context.warn(warning('never-settles', message, { ...instance.locate(), hint }));
}

async function deploy(node: CloudNode, name: Expression, group: Expression): Promise<Handle> {
  const template = await templateOf(node);
  const params = withSecureConcealed(template, settingOf(node, 'params').value);
  warnOfRedeploying(node, unsteadyParameters(template, params));
  const used = name ?? generatedName(node.instance);
  const own =
    group !== null && isOthers(node, group)
      ? undefined
      : ownGroup(node, group ?? used, group !== null);
  const inputs = {
    name: used,
    resource_group_name: own ? tiedName(own('name'), own('id')) : group,
    deployment_mode: 'Incremental',
    template_content: templateText(template),
    parameters_content: parametersText(template, params),
  };
  return node.resource(resource, inputs, {
    importId: byResourceId,
    ignoreChanges: name === null ? ['name'] : [],
    sensitive: concealedIn(params),
  });
}

function refer(node: CloudNode, name: Expression, group: Expression): Handle {
  if (name === null) throw node.mistake('With use_external_resource, a node needs a name.');
  const template = ['template', 'template_file']
    .map((key) => settingOf(node, key))
    .find(({ value }) => value !== null);
  if (!template) return node.lookUp(resource, { name, resource_group_name: group });
  throw unsupported(
    template,
    'The plugin deploys it in spite of use_external_resource. Take it out to read the outputs of a deployment that exists, or take use_external_resource out to deploy it.',
  );
}

export const deployment: AzureType = {
  resource,
  tested: 'planned',
  notes:
    'It owns its resource group, unless a ResourceGroup node has that name. Only with the group are the ' +
    "template's resources deleted. Drift inside it is not detected.",
  async build(node) {
    const { properties } = node;
    // A plan takes the place of these. The wait for a deployment is the provider's to limit.
    node.inputsOf('pull', 'update');
    for (const inputs of node.inputsOf('create', 'delete')) inputs.ignore('timeout');
    properties.ignore('location', 'use_if_exists', 'create_if_missing');

    const name = properties.take('name');
    const group = properties.take('resource_group_name') ?? name;
    const main = isExternal(node) ? refer(node, name, group) : await deploy(node, name, group);
    const outputs = new Call('json_or_text', [main('output_content')]);
    node.give({
      name: main('name'),
      resource_id: main('id'),
      resource_group: main('resource_group_name'),
      outputs,
      resource: { id: main('id'), name: main('name'), properties: { outputs } },
    });
  },
};
