import type { Survey, SurveyedResource } from '../../model/survey.js';
import type { Fields } from '../../plugin/protobuf.js';
import type { Exhibit } from './exhibit.js';
import type { Gallery } from './gallery.js';
import { stackEntry } from './protocol.js';

interface Owned {
  readonly resource: SurveyedResource;
  readonly exhibit: Exhibit;
}

/** A survey as a Pulumi stack, for one analysis. It is only gone through when that is needed. */
export class Stack {
  readonly #survey: Survey;
  readonly #gallery: Gallery;
  #byUrn: ReadonlyMap<string, Owned> | undefined;

  constructor(survey: Survey, gallery: Gallery) {
    this.#survey = survey;
    this.#gallery = gallery;
  }

  ownerOf(urn: string): Owned | undefined {
    return this.#all().get(urn);
  }

  providerOf({ provider }: Exhibit): Exhibit | undefined {
    return provider ? this.ownerOf(provider)?.exhibit : undefined;
  }

  /** An `AnalyzeStackRequest`. */
  request(): Fields {
    const entries = [...this.#all().values()].map(({ exhibit }) => {
      const { all, byProperty } = exhibit.dependencies();
      return stackEntry(exhibit, this.providerOf(exhibit), {
        all: this.#urnsOf(all),
        byProperty: byProperty
          .filter(([, addresses]) => addresses.length > 0)
          .map(([name, addresses]) => [name, this.#urnsOf(addresses)]),
      });
    });
    return { 1: entries };
  }

  #urnsOf(addresses: readonly string[]): string[] {
    return addresses.flatMap((address) => {
      const resource = this.#survey.resources.get(address);
      return resource ? this.#gallery.show(resource).exhibits.map(({ urn }) => urn) : [];
    });
  }

  #all(): ReadonlyMap<string, Owned> {
    this.#byUrn ??= new Map(
      [...this.#survey.resources.values()].flatMap((resource) =>
        this.#gallery
          .show(resource)
          .exhibits.map((exhibit) => [exhibit.urn, { resource, exhibit }] as const),
      ),
    );
    return this.#byUrn;
  }
}
