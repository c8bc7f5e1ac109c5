import { failure } from '../../../model/diagnostic.js';
import type { Store, StoreOptions } from '../../../model/store.js';

export async function openPostgresStore(_url: string, _options: StoreOptions): Promise<Store> {
  throw failure('unsupported', 'This store is not supported.');
}
