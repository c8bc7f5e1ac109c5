import { TopoplanError, type Diagnostic } from '../../../model/diagnostic.js';
import type { ResourceObject, StepContext } from '../../../model/driver.js';
import type { ApiRequest, ApiResponse } from '../connection/api-server.js';
import type { Cluster } from './cluster.js';
import type { ObjectName } from './object-name.js';

/** One create, update or delete. It knows at each moment whether its outcome is known. */
export class Step {
  readonly cluster: Cluster;
  readonly name: ObjectName;
  readonly context: StepContext;
  /** What exists, as far as the step has come. */
  object: ResourceObject | null;
  #isInDoubt = false;

  constructor(
    cluster: Cluster,
    name: ObjectName,
    prior: ResourceObject | null,
    context: StepContext,
  ) {
    this.cluster = cluster;
    this.name = name;
    this.object = prior;
    this.context = context;
  }

  /** Returns what the work throws, unless a write may or may not have taken effect. */
  async run(work: () => Promise<void>): Promise<readonly Diagnostic[]> {
    try {
      await work();
      return [];
    } catch (thrown) {
      if (this.#isInDoubt || !(thrown instanceof TopoplanError)) throw thrown;
      return thrown.diagnostics;
    }
  }

  async write(request: ApiRequest): Promise<ApiResponse> {
    this.cluster.objects.forget(this.name);
    this.#isInDoubt = true;
    const response = await this.cluster.server.send({ ...request, signal: this.context.signal });
    this.#isInDoubt = request.method === 'PATCH' && response.wasRepeated && response.status >= 300;
    return response;
  }

  /** For an answer that does not tell what became of the write. */
  doubt(): void {
    this.#isInDoubt = true;
  }
}
