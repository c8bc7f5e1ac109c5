export { TopoplanError, type Diagnostic } from '../model/diagnostic.js';
export type { Event } from '../model/event.js';
export type { Finding } from '../model/finding.js';
export { analyze, type AnalyzeOptions, type AnalyzeResult } from './analyze.js';
export {
  apply,
  destroy,
  type ApplyOptions,
  type ApplyResult,
  type DestroyOptions,
} from './apply.js';
export { audit, type Audit, type AuditOptions } from './audit.js';
export { init, type InitOptions, type InitResult } from './init.js';
export type { CommonOptions } from './options.js';
export { output, type OutputOptions } from './output.js';
export type { OutputValues } from './output-values.js';
export { place, type PlaceOptions, type PlaceResult } from './place.js';
export { drift, plan, type PlanOptions } from './plan.js';
export type { PlanResult } from './plan-result.js';
export { recover, type RecoverOptions } from './recover.js';
export { schema } from './schema.js';
export { show, type ShowOptions } from './show.js';
export { stateList, stateRemove, type ListedResource } from './state.js';
export { status, type Status } from './status.js';
export { stateExport } from './transfer.js';
export { types, type TypesOptions, type TypesResult } from './types.js';
export { validate, type ValidateOptions, type Validation } from './validate.js';
