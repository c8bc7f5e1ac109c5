import { providerImportHint, providerTypesNamed, type ProviderType } from '../imports/providers.js';
import type { Sections } from '../imports/sections.js';
import { readInput } from '../inputs/declaration.js';
import type { Fragment } from '../syntax/fragment.js';
import type { DataTypes } from './data-types.js';
import { typeInterfaces, type Interfaces } from './operations.js';
import type { Schema } from './properties.js';
import { TypeTable } from './type-table.js';

export interface DerivedType extends Schema {
  /** The type and its ancestors, the root first. */
  readonly hierarchy: readonly string[];
}

export interface NodeType extends DerivedType {
  readonly interfaces: Interfaces;
  readonly providerType?: ProviderType;
}

export interface RelationshipType extends DerivedType {
  readonly sourceInterfaces: Interfaces;
  readonly targetInterfaces: Interfaces;
}

const rootType = 'cloudify.nodes.Root';

/** The node types and relationship types that a blueprint can use. */
export class Types {
  readonly nodes: TypeTable<NodeType>;
  readonly relationships: TypeTable<RelationshipType>;
  readonly data: DataTypes;
  readonly #providers: readonly string[];
  readonly #providerTypes = new Map<string, NodeType>();

  constructor(sections: Sections, data: DataTypes, providers: readonly string[]) {
    const { report } = data.checking;
    this.data = data;
    this.#providers = providers;
    this.nodes = new TypeTable(
      'node type',
      sections.named('node_types'),
      (name, declaration) => this.#buildNodeType(name, declaration),
      report,
    );
    this.relationships = new TypeTable(
      'relationship type',
      sections.named('relationships'),
      (name, declaration) => this.#buildRelationshipType(name, declaration),
      report,
    );
  }

  /** The declared type that a field names, or else the provider's type of that name. */
  nodeTypeNamedBy(field: Fragment): NodeType | undefined {
    const { name, text } = field;
    if (name === undefined || text === undefined) return undefined;
    if (this.nodes.has(name)) return this.nodes.get(name);
    const known = this.#providerTypes.get(text);
    if (known) return known;

    const [providerType, rival] = providerTypesNamed(text, this.#providers);
    if (!providerType) {
      return this.nodes.namedBy(field, () => this.#importHint(text) ?? providerImportHint(text));
    }
    if (rival) {
      const message = `The type "${text}" could belong to ${providerType.source} or ${rival.source}.`;
      const hint = 'Import only one of the two providers.';
      this.data.checking.report.error('ambiguous-type', message, field.locateValue, hint);
      return undefined;
    }
    const type: NodeType = {
      name: text,
      hierarchy: [rootType, text],
      properties: new Map(),
      isOpen: true,
      interfaces: this.nodes.get(rootType)?.interfaces ?? new Map(),
      providerType,
    };
    this.#providerTypes.set(text, type);
    return type;
  }

  relationshipTypeNamedBy(field: Fragment): RelationshipType | undefined {
    return this.relationships.namedBy(field, () => this.#importHint(field.text ?? ''));
  }

  #importHint(name: string): string | undefined {
    if (!name.startsWith('cloudify.')) return undefined;
    return this.nodes.has(rootType)
      ? 'Import the plugin that declares it.'
      : 'Add "cloudify/types/types.yaml" to imports.';
  }

  #buildNodeType(name: string, declaration: Fragment): NodeType {
    const parent = this.nodeTypeNamedBy(declaration.get('derived_from'));
    this.data.properties(name, declaration.get('runtime_properties'));
    return {
      ...this.#derive(name, declaration, parent),
      interfaces: this.#interfaces(declaration.get('interfaces'), parent?.interfaces),
      providerType: parent?.providerType,
    };
  }

  #buildRelationshipType(name: string, declaration: Fragment): RelationshipType {
    const parent = this.relationshipTypeNamedBy(declaration.get('derived_from'));
    const { sourceInterfaces, targetInterfaces } = parent ?? {};
    return {
      ...this.#derive(name, declaration, parent),
      sourceInterfaces: this.#interfaces(declaration.get('source_interfaces'), sourceInterfaces),
      targetInterfaces: this.#interfaces(declaration.get('target_interfaces'), targetInterfaces),
    };
  }

  #derive(name: string, declaration: Fragment, parent: DerivedType | undefined): DerivedType {
    return {
      name,
      hierarchy: [...(parent?.hierarchy ?? []), name],
      properties: this.data.properties(name, declaration.get('properties'), parent?.properties),
      isOpen: parent?.isOpen ?? declaration.get('derived_from').isSet,
    };
  }

  #interfaces(written: Fragment, inherited: Interfaces = new Map()): Interfaces {
    const read = (name: string, declaration: Fragment) => readInput(name, declaration, this.data);
    return typeInterfaces(inherited, written, read, this.data.checking.report);
  }
}
