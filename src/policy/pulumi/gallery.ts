import { urnOf, type StackName } from '../../formats/pulumi-names.js';
import { manifestType, releaseType } from '../../model/kubernetes.js';
import { valueAt, type Path } from '../../model/path.js';
import { reveal } from '../../model/secret.js';
import type { SurveyedResource } from '../../model/survey.js';
import { isMap, mapMembers, member, type Value, type ValueMap } from '../../model/value.js';
import { bridgedProperties, nameOf } from './bridged-properties.js';
import { BridgedTypes } from './bridged-types.js';
import type { Exhibit } from './exhibit.js';
import { stateExhibit } from './state-exhibit.js';
import { wireMap } from './wire-value.js';

export interface Showing {
  readonly exhibits: readonly Exhibit[];
  /** Whether the resource, or a part of it, should be shown and cannot be. */
  readonly isUnseen: boolean;
}

/** Decides once for each resource what a pack is shown of it. */
export class Gallery {
  readonly #stack: StackName;
  readonly #types = new BridgedTypes();
  readonly #showings = new WeakMap<SurveyedResource, Showing>();

  constructor(stack: StackName) {
    this.#stack = stack;
  }

  show(resource: SurveyedResource): Showing {
    const known = this.#showings.get(resource);
    if (known) return known;
    const parts = this.#partsOf(resource);
    const exhibits = parts.filter((part) => part !== undefined);
    const showing = { exhibits, isUnseen: exhibits.length < parts.length };
    this.#showings.set(resource, showing);
    return showing;
  }

  #partsOf(resource: SurveyedResource): (Exhibit | undefined)[] {
    const { after, pulumi, type } = resource;
    if (after === null) return [];
    // The old half of a replacement shares its URN with the new one.
    if (pulumi) return member(pulumi.rest, 'delete') ? [] : [stateExhibit(resource, pulumi)];
    if (resource.mode !== 'managed') return [];
    if (type === manifestType) return [this.#object(resource, ['manifest'])];
    if (type !== releaseType) return [this.#bridged(resource, after)];
    const objects = opened(member(after, 'objects'));
    if (!isMap(objects)) return [undefined];
    return Object.keys(objects).map((key) => this.#object(resource, ['objects', key]));
  }

  #object(resource: SurveyedResource, path: Path): Exhibit | undefined {
    const written = valueAt(resource.after, path) ?? null;
    const manifest = opened(written);
    if (!isMap(manifest)) return undefined;
    const { apiVersion, kind } = manifest;
    if (typeof apiVersion !== 'string' || typeof kind !== 'string') return undefined;
    const type = `kubernetes:${apiVersion.includes('/') ? '' : 'core/'}${apiVersion}:${kind}`;
    // Only single properties can be secret, so each takes the mark of a manifest that is.
    const properties = wireMap(mapMembers(manifest, (_, key) => valueAt(written, [key]) ?? null));
    const [, key] = path;
    const suffix = key === undefined ? '' : `/${key}`;
    return {
      urn: urnOf(this.#stack, type, resource.address + suffix),
      type,
      name: resource.name + suffix,
      inputs: properties,
      outputs: properties,
      part: key === undefined ? [] : path,
      dependencies: () => ({
        all: resource.sourcesOf([]),
        byProperty: Object.keys(manifest).map((name) => [
          name,
          resource.sourcesOf([...path, name]),
        ]),
      }),
    };
  }

  #bridged(resource: SurveyedResource, after: ValueMap): Exhibit | undefined {
    const bridged = this.#types.find(resource.type, resource.shape?.());
    const properties = bridged && bridgedProperties(after, bridged.layout, resource);
    if (!properties) return undefined;
    const { token, layout } = bridged;
    return {
      urn: urnOf(this.#stack, token, resource.address),
      type: token,
      name: resource.name,
      ...properties,
      dependencies: () => ({
        all: resource.sourcesOf([]),
        byProperty: Object.keys(after).map((key) => [
          nameOf(key, layout),
          resource.sourcesOf([key]),
        ]),
      }),
    };
  }
}

function opened(value: Value | undefined): Value {
  return reveal(value ?? null).value;
}
