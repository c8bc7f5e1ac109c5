import type { Mode } from './address.js';
import type { Diagnostic } from './diagnostic.js';
import type { Expression, ExpressionMap } from './expression.js';
import type { Path } from './path.js';
import type { Change, ChildChange } from './plan.js';
import type { StoredResource } from './state.js';
import type { Value, ValueMap } from './value.js';

/**
 * Knows how to make one family of resources. Replacement and ordering belong to the engine.
 *
 * A method that cannot do its job throws a `TopoplanError`, whose diagnostics give a `path` into
 * the inputs or settings where there is one. The engine adds the address and the location, and
 * redacts secrets from all text. The code `unreachable` says that the place where resources live
 * cannot be asked now, and defers what lives there in place of failing the run.
 */
export interface Driver {
  readonly origin: Origin;
  /** Whether reading a resource tells how an interrupted update or delete of it ended. */
  readonly readsBack: boolean;
  /**
   * Checks inputs, which may be unknown, without credentials. Returns them in the form that `plan`,
   * `preview` and `lookUp` take, with whatever the driver knows to be sensitive concealed.
   * `accepted` is what it has returned before. If the inputs mean the same, it spares costly checks.
   */
  validate(
    subject: Subject,
    inputs: ValueMap,
    ignoreChanges: readonly Path[],
    accepted?: ValueMap,
  ): Promise<ValueMap>;
  /**
   * Checks settings, which may be unknown, and picks out those that say *where* resources live: the
   * account, region or server, as against credentials and tuning. They come back fit for `open`,
   * and equal whenever they mean the same. Those that are unset are left out.
   */
  identify(settings: ValueMap): ValueMap;
  /** The members of an identity that only tell the way to the place, and may change freely. */
  readonly routes?: readonly string[];
  /** The codes by which it says that a place is not there, as a cluster is not before it is made. */
  readonly absences?: readonly string[];
  /** The value that a new resource, or a look-up, will have, as far as its inputs tell. */
  preview(subject: Subject, inputs: ValueMap): ValueMap;
  /** The paths at which a value planned at apply departs from the one that the plan showed. */
  brokenPromises(subject: Subject, promised: ValueMap, planned: ValueMap): readonly Path[];
  /** For a driver whose deletions run from `late`. */
  readonly teardown?: Teardown;
  /** For a driver whose step is a row of scripts, with a checkpoint before each. */
  readonly resumption?: Resumption;
  /** For a driver whose objects go by names that their inputs give. */
  readonly naming?: Naming;
  /** The members of a value that change by themselves. References read them, and they are no drift. */
  readonly observed?: readonly string[];
  /** Whether its work is done by each cluster's own server, so that parallelism counts for each. */
  readonly isPerCluster?: boolean;
  /** Whether it can tell nothing of an update until all inputs are known, so that one is deferred. */
  readonly needsKnownInputs?: boolean;
  /** Whether `validate` and `plan` would give the same question the same answer, so that once is enough. */
  readonly isRepeatable?: boolean;
  /** The changes of the objects that a resource holds, and that its one step applies. */
  children?(change: Change): ChildChange[];
  /** Runs the `late` of an errand that only looks at the object. */
  examine?(object: ResourceObject, late: ExpressionMap, context: StepContext): Promise<Examined[]>;
  /** Settings are wholly known here. */
  open(settings: ValueMap, warn: Warn): Promise<Session>;
  /** Ends every session and process. Never throws. */
  close(): Promise<void>;
}

/** Since a name finds an object, `read` also tells how an interrupted create of it ended. */
export interface Naming {
  /**
   * Text that two resources share exactly when they are one object, or undefined while that is not
   * known. It takes what `identify` gave, and validated inputs or those of a `ResourceObject`.
   */
  claim(identity: ValueMap, type: string, inputs: ValueMap): string | undefined;
  /** It takes what `identify` gave, and a stored or planned object. */
  footprint(identity: ValueMap, type: string, object: ResourceObject): Footprint;
  /** False for an object that was there before. The engine forgets such a one, and never deletes it. */
  owns(object: ResourceObject): boolean;
}

/** What the deletion of one resource can take from another. */
export interface Footprint {
  /** A text for each object that it is or holds, and each namespace or kind that it defines. */
  readonly holds: readonly string[];
  /** The texts that it is lost without: those of its own objects, their namespaces and kinds. */
  readonly needs: readonly string[];
}

export interface Teardown {
  /** A declared `late` without the bulk that deleting has no use for. */
  trim?(late: ExpressionMap): ExpressionMap;
  /** The part of a stored `late` that deleting will evaluate. */
  reads(late: ExpressionMap): Expression;
  /** A stored `late` with the blueprint's repairs to a deletion that failed, and their names. */
  mend(late: ExpressionMap, declared: ExpressionMap): { late: ExpressionMap; mended: string[] };
}

/** Both take the last checkpoint of a step that was interrupted, and its stored `late`. */
export interface Resumption {
  /** Names the script that had been started, if one had. */
  running(object: ResourceObject, late: ExpressionMap, isDelete: boolean): string | undefined;
  /** The object as it is after that script, or null if that ended its deletion. */
  markDone(object: ResourceObject, late: ExpressionMap): ResourceObject | null;
}

export type Origin = {
  /** As plan JSON names it: `registry.opentofu.org/hashicorp/aws`. */
  readonly name: string;
  readonly version: string;
  /** Changes whenever the code does. A saved plan is stale once this differs. */
  readonly digest: string;
};

export type Warn = (diagnostic: Diagnostic) => void;

/** The resource that a call is about. */
export interface Subject {
  readonly address: string;
  readonly mode: Mode;
  readonly type: string;
  readonly warn: Warn;
}

/** A resource as its driver sees it. State gives a concealed null back as a plain one. */
export type ResourceObject = {
  /** The validated inputs, without any that must not be stored. */
  readonly inputs: ValueMap;
  /** What plans show and references read. Equal values mean no change, so sets have one order. */
  readonly value: ValueMap;
  /** The driver's own notes. It conceals those that may hold a secret. */
  readonly memo: ValueMap;
  /** The version of the schema that `value` follows. */
  readonly schemaVersion: number;
};

export interface Session {
  /**
   * Brings a stored object up to the driver's current schema, without asking the world. `isOwn` says
   * that this very version of the driver made it.
   */
  upgrade(subject: Subject, stored: ResourceObject, isOwn?: boolean): Promise<ResourceObject>;
  /** What an upgraded object is now, or null if it is gone. */
  read(subject: Subject, prior: ResourceObject): Promise<ResourceObject | null>;
  /** Reads a data source. */
  lookUp(subject: Subject, inputs: ValueMap): Promise<ResourceObject>;
  /** Reads a resource that exists but is not in state. */
  import(subject: Subject, id: string): Promise<ResourceObject>;
  /**
   * The object that Cloudify has made to these inputs, for a driver that needs no id to find it.
   * `properties` are its instance's runtime properties. It changes nothing.
   */
  adopt?(subject: Subject, inputs: ValueMap, properties: ValueMap): Promise<ResourceObject>;
  /** Changes nothing. After `replacePaths`, the engine plans again with no prior. */
  plan(subject: Subject, request: PlanRequest): Promise<Planned>;
  /**
   * Creates when there is no prior, and deletes when nothing is planned. A failure is a diagnostic
   * in the result. Throwing means that the outcome is not known, and leaves a pending operation.
   */
  apply(subject: Subject, request: ApplyRequest, context: StepContext): Promise<Applied>;
  /** Resolves once the object does its job, and throws if it will not within `timeout` seconds. */
  awaitReady?(
    subject: Subject,
    object: ResourceObject,
    timeout: number,
    context: WaitContext,
  ): Promise<void>;
}

/** What one check has found. */
export interface Examined {
  readonly name: string;
  readonly result: Value;
  /** Why it failed, if it did. */
  readonly diagnostics: readonly Diagnostic[];
}

export interface PlanRequest {
  readonly prior: ResourceObject | null;
  readonly inputs: ValueMap;
  /** Paths into the inputs at which the prior stands. The empty path stands for all. */
  readonly ignoreChanges: readonly Path[];
  /** With no prior: whether what has the same name now is deleted before this is created. */
  readonly isVacated?: boolean;
}

export interface Planned {
  /** Its value may hold unknowns. If it equals the prior's, the engine never calls `apply`. */
  readonly object: ResourceObject;
  /** The changes that cannot be made in place. */
  readonly replacePaths: readonly Path[];
  /** Whether an update must first let go of dependencies, while they still exist. */
  readonly releasesFirst?: boolean;
}

export interface ApplyRequest {
  readonly prior: ResourceObject | null;
  /** The request that gave `object`, with known inputs. Null for a delete. */
  readonly planned: (PlanRequest & { readonly object: ResourceObject }) | null;
  /** With nothing planned, this asks for no delete, but to let go of what this object will not have. */
  readonly successor?: ResourceObject;
  /** The resource's `late`: the declared one, or for a delete the stored one. */
  readonly late: ExpressionMap;
}

export interface Applied {
  /** What exists now, with no unknowns, or null if nothing does. */
  readonly object: ResourceObject | null;
  readonly diagnostics: readonly Diagnostic[];
  /** Whether a failed create left something that can only be replaced. */
  readonly tainted?: boolean;
}

export interface WaitContext {
  /** One line of progress. */
  log(line: string, level?: LogLevel): void;
  /**
   * Says that the step only waits from here on, so that another may start in its place. The signal
   * fires when the run is to stop, and the wait should then end.
   */
  idle(): AbortSignal;
  /** After `idle`, waits for a place in which to work again. */
  resume?(): Promise<void>;
}

export interface StepContext extends WaitContext {
  /** Fires when the step must stop at once. */
  readonly signal: AbortSignal;
  /** Fires when the run is to stop. A step of several parts then begins no further one. */
  readonly stop?: AbortSignal;
  /** Durably records how far the step has come. References then read this object. */
  checkpoint(object: ResourceObject): Promise<void>;
  /** Works out a part of `late` against the resources as they are at this moment. */
  evaluate(expression: Expression): Value;
  /** The objects of this driver that state holds at this moment. */
  peers(): readonly ResourceObject[];
  /** All that state holds at this moment, whatever the driver. */
  records?(): readonly StoredResource[];
  /** Durably writes on one of the resources in `amends`, for `amended` references to read. `undefined` deletes. */
  amend(address: string, path: Path, value: Value | undefined): Promise<void>;
}

export type LogLevel = 'debug' | 'info' | 'warning' | 'error';
