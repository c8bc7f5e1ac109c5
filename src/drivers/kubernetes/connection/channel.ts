import type { IncomingHttpHeaders, OutgoingHttpHeaders } from 'node:http';

export interface HttpRequest {
  readonly method: string;
  /** With its query. */
  readonly path: string;
  readonly headers: OutgoingHttpHeaders;
  readonly body?: string | undefined;
  readonly signal?: AbortSignal | undefined;
}

export interface HttpResponse {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly body: Buffer;
}

/** What carries requests to one server, in one version of HTTP. */
export interface Channel {
  /** How many requests it can carry at once. */
  readonly capacity: number;
  /** False once it takes no further request. */
  isOpen(): boolean;
  /** Rejects with an `Obstacle` unless the whole answer came. */
  exchange(request: HttpRequest): Promise<HttpResponse>;
  destroy(): void;
}
