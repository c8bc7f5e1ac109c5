import type {
  DataTypeDeclaration,
  Declarations,
  InterfaceDeclarations,
  OperationDeclaration,
  PropertyDeclaration,
  PropertyDeclarations,
} from '../../model/library.js';
import { mapMembers, type Value, type ValueMap } from '../../model/value.js';

const documents = new WeakMap<Declarations, ValueMap>();

/** Built-in declarations as a blueprint file would write them. */
export function documentOf(declarations: Declarations): ValueMap {
  const document = documents.get(declarations) ?? convert(declarations);
  documents.set(declarations, document);
  return document;
}

function convert(declarations: Declarations): ValueMap {
  const { plugins = {}, dataTypes = {}, nodeTypes = {}, relationships = {} } = declarations;
  const { workflows = {}, policyTypes = {}, policyTriggers = {} } = declarations;
  return {
    plugins: mapMembers(plugins, (executor) => ({ executor, install: false })),
    data_types: mapMembers(dataTypes, type),
    node_types: mapMembers(nodeTypes, (declared) => ({
      ...type(declared),
      interfaces: interfaces(declared.interfaces),
    })),
    relationships: mapMembers(relationships, (declared) => ({
      ...type(declared),
      source_interfaces: interfaces(declared.sourceInterfaces),
      target_interfaces: interfaces(declared.targetInterfaces),
    })),
    workflows,
    policy_types: mapMembers(policyTypes, (declared) => ({ properties: properties(declared) })),
    policy_triggers: mapMembers(policyTriggers, (declared) => ({
      parameters: properties(declared),
    })),
  };
}

function type(declared: DataTypeDeclaration): ValueMap {
  return { derived_from: declared.from ?? null, properties: properties(declared.properties) };
}

function properties(declared: PropertyDeclarations = {}): ValueMap {
  return mapMembers(declared, property);
}

function property(declared: PropertyDeclaration): ValueMap {
  const typed = (name: string): Value => (name === 'any' ? null : name);
  if (typeof declared !== 'string') return { type: typed(declared[0]), default: declared[1] };
  const isOptional = declared.endsWith('?');
  return { type: typed(isOptional ? declared.slice(0, -1) : declared), required: !isOptional };
}

function interfaces(declared: InterfaceDeclarations = {}): ValueMap {
  return mapMembers(declared, (operations) => mapMembers(operations, operation));
}

function operation(declared: OperationDeclaration): Value {
  if (typeof declared === 'string') return declared;
  const { implementation, inputs, executor = null } = declared;
  return { implementation, executor, inputs: properties(inputs) };
}
