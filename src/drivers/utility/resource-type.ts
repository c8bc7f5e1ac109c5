import type {
  Applied,
  ApplyRequest,
  Planned,
  ResourceObject,
  StepContext,
  Subject,
} from '../../model/driver.js';
import type { Path } from '../../model/path.js';
import type { ValueMap } from '../../model/value.js';

/** One of the driver's types. Each method is the `Driver`'s or `Session`'s of the same name. */
export interface ResourceType {
  validate(inputs: ValueMap): ValueMap;
  /** As `Naming.claim`, among the resources of this type. */
  claim(inputs: ValueMap): string | undefined;
  read(prior: ResourceObject): Promise<ResourceObject | null>;
  import(id: string): Promise<ResourceObject>;
  /** Without this, the object is as a plan would create it, and a refresh tells if it is there. */
  adopt?(inputs: ValueMap, properties: ValueMap): Promise<ResourceObject>;
  plan(subject: Subject, request: Proposal): Promise<Planned>;
  /** Whatever it throws has changed nothing since its last checkpoint. */
  apply(request: ApplyRequest, context: StepContext): Promise<Applied>;
}

/** A `PlanRequest` whose inputs have the prior's values where changes are ignored. */
export interface Proposal {
  readonly prior: ResourceObject | null;
  readonly inputs: ValueMap;
  readonly ignoreChanges: readonly Path[];
  readonly isVacated: boolean;
}

export const schemaVersion = 1;

export function objectOf(inputs: ValueMap, value: ValueMap, memo: ValueMap = {}): ResourceObject {
  return { inputs, value, memo, schemaVersion };
}
