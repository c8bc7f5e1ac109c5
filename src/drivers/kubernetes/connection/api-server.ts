import type { Value, ValueMap } from '../../../model/value.js';

/**
 * One cluster's API server. It connects at the first request. When the server cannot be asked (no
 * connection, no answer in time, a failed TLS check, no or refused credentials, or 429, 502, 503 or
 * 504 past all retries), a method throws `unreachable`, and every later call does so at once.
 */
export interface ApiServer {
  /** Any other answer is returned, whatever its status. */
  send(request: ApiRequest): Promise<ApiResponse>;
  /** Undefined for a kind that is not served. Discovery is read once, and again when `isFresh`. */
  findKind(apiVersion: string, kind: string, isFresh?: boolean): Promise<ServedKind | undefined>;
  /** The versions in which a group serves a kind, the preferred one first. */
  versionsOf(group: string, kind: string): Promise<ServedKind[]>;
  /** A kubeconfig for another program, with this one context and no relative path. It is secret. */
  kubeconfig(): Promise<ValueMap>;
  /** Never throws. */
  close(): Promise<void>;
}

export interface ApiRequest {
  readonly method: 'GET' | 'PATCH' | 'DELETE';
  /** From the server's root, with each name already escaped. */
  readonly path: string;
  readonly query?: { readonly [name: string]: string };
  /** Sent as JSON. It holds no secret wrapper and no unknown. */
  readonly body?: Value;
  /** Both default to `application/json`. */
  readonly contentType?: string;
  readonly accept?: string;
  readonly signal?: AbortSignal;
}

export interface ApiResponse {
  readonly status: number;
  /** Parsed JSON, or else the text. */
  readonly body: Value;
  /** The texts of its `Warning` headers. */
  readonly warnings: readonly string[];
  /** Whether an earlier attempt, whose answer was lost, may have taken effect. */
  readonly wasRepeated: boolean;
}

export interface ServedKind {
  readonly apiVersion: string;
  readonly kind: string;
  /** The plural name that paths use. */
  readonly resource: string;
  readonly isNamespaced: boolean;
}
