import type { ValueMap } from '../../src/model/value.js';

export interface Moto {
  readonly url: string;
  /** Sends every AWS call to moto with made-up keys, and switches off all other look-ups. */
  readonly environment: Readonly<Record<string, string>>;
  /** Settings for the aws provider. */
  readonly settings: ValueMap;
  stop(): Promise<void>;
}

/** An image that moto knows. */
export const motoImage: string;

export interface MotoOptions {
  /** Whether it knows AWS's managed IAM policies, which makes each reset slower. */
  readonly hasManagedPolicies?: boolean;
  /** A JSON file of the machine images that it has in place of its own. */
  readonly images?: string;
}

/** Starts moto's imitation of AWS on a free loopback port. */
export function startMoto(options?: MotoOptions): Promise<Moto>;
