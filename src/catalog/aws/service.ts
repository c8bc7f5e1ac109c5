import type {
  Declarations,
  InterfaceDeclarations,
  PropertyDeclarations,
} from '../../model/library.js';
import { combine } from '../declare/combination.js';
import { lifecycle, root, validation } from '../declare/names.js';
import { tasksOf, type Operations, type Tasks } from '../declare/operations.js';
import { anyMap, emptyString, off, on } from '../declare/properties.js';

export const nodePrefix = 'cloudify.nodes.aws.';
export const dataPrefix = 'cloudify.datatypes.aws.';

export const client: PropertyDeclarations = { client_config: `${dataPrefix}ConnectionConfig?` };
export const identity: PropertyDeclarations = {
  use_external_resource: off,
  resource_id: emptyString,
};
export const connected: PropertyDeclarations = { ...identity, ...client };
export const autoTagged: PropertyDeclarations = { cloudify_tagging: on };

export const configInputs: PropertyDeclarations = {
  runtime_properties: ['any', null],
  resource_config: anyMap,
};
export const usualInputs: PropertyDeclarations = {
  aws_resource_id: ['string', null],
  force_operation: ['any', false],
  ...configInputs,
};

export const usual = 'precreate=prepare create delete';
export const attached = `${usual} start=attach stop=detach`;

export const checked: InterfaceDeclarations = {
  [validation]: tasksOf('aws.cloudify_aws.workflows.check_status')('check_status'),
};

export interface ServiceType {
  /** The module of its operations, among the service's `resources`. */
  readonly module: string;
  /** A type with no parent derives from Root and takes the `connected` properties. */
  readonly from?: string;
  readonly properties?: PropertyDeclarations;
  /** The fields of `resource_config` beside `kwargs`. */
  readonly config?: PropertyDeclarations;
  /** The name of the data type of `resource_config`, where it is not the node type's. */
  readonly configName?: string;
  readonly needsConfig?: boolean;
  /** Lifecycle operations that take the usual inputs. The default is `usual`. */
  readonly operations?: string;
  /** Lifecycle operations that take other inputs. */
  readonly irregular?: (tasks: Tasks) => Operations;
  readonly interfaces?: InterfaceDeclarations;
}

export function serviceTasks(pythonPackage: string, module: string): Tasks {
  return tasksOf(`aws.cloudify_aws.${pythonPackage}.resources.${module}`);
}

/** Declares `cloudify.nodes.aws.SERVICE.NAME` and its `resource_config` for each name. */
export function service(
  name: string,
  types: { readonly [name: string]: ServiceType },
  pythonPackage = name.toLowerCase(),
): Declarations {
  return combine(
    ...Object.entries(types).map(([key, type]) =>
      declare(`${name}.${key}`, type, serviceTasks(pythonPackage, type.module)),
    ),
  );
}

function declare(name: string, type: ServiceType, tasks: Tasks): Declarations {
  const config = `${dataPrefix}${type.configName ?? name}.config`;
  return {
    dataTypes: { [config]: { properties: { ...type.config, kwargs: anyMap } } },
    nodeTypes: {
      [`${nodePrefix}${name}`]: {
        from: type.from ?? root,
        properties: {
          ...(type.from === undefined ? connected : {}),
          resource_config: type.needsConfig ? config : `${config}?`,
          ...type.properties,
        },
        interfaces: {
          [lifecycle]: {
            ...tasks(type.operations ?? usual, usualInputs),
            ...type.irregular?.(tasks),
          },
          ...type.interfaces,
        },
      },
    },
  };
}

/** Declares the data types that `resource_config` fields refer to. */
export function structures(types: { readonly [name: string]: PropertyDeclarations }): Declarations {
  const entries = Object.entries(types).map(
    ([name, properties]) => [`${dataPrefix}${name}`, { properties }] as const,
  );
  return { dataTypes: Object.fromEntries(entries) };
}
