export { TopoplanError, type Diagnostic } from '../model/diagnostic.js';
export type { Event } from '../model/event.js';
export type { Finding } from '../model/finding.js';
export { adopt, type AdoptOptions, type AdoptResult } from './adopt.js';
export { analyze, type AnalyzeOptions, type AnalyzeResult } from './analyze.js';
export {
  apply,
  destroy,
  type ApplyOptions,
  type ApplyResult,
  type DestroyOptions,
} from './apply.js';
export { audit, type AuditedBlueprint, type AuditOptions, type AuditResult } from './audit.js';
export { completion, type Shell } from './completion.js';
export { graph, type GraphOptions } from './graph.js';
export { heal, planHeal, type HealOptions, type PlanHealOptions } from './heal.js';
export {
  history,
  historyShow,
  type HistoryShowOptions,
  type ListedRevision,
  type Revision,
} from './history.js';
export { importResource, type ImportResourceOptions, type ImportResourceResult } from './import.js';
export { init, type InitOptions, type InitResult } from './init.js';
export { stateMove, type StateMoveOptions } from './move.js';
export type { CommonOptions } from './options.js';
export { output, type OutputOptions } from './output.js';
export type { OutputValues } from './output-values.js';
export { place, type PlaceOptions, type PlaceResult } from './place.js';
export { drift, plan, type DriftOptions, type PlanOptions } from './plan.js';
export type { PlanResult } from './plan-result.js';
export {
  recover,
  type Interruption,
  type RecoverOptions,
  type RecoverResult,
  type Verdict,
} from './recover.js';
export {
  planRollback,
  rollback,
  type PlanRollbackOptions,
  type RollbackOptions,
} from './rollback.js';
export { secretsRotate, type SecretsRotateOptions, type SecretsRotateResult } from './rotation.js';
export { planRun, run, type PlanRunOptions, type RunOptions } from './run.js';
export { planScale, scale, type PlanScaleOptions, type ScaleOptions } from './scale.js';
export { schema } from './schema.js';
export {
  secretsImport,
  secretsList,
  secretsRemove,
  secretsSet,
  type ListedSecret,
  type SecretsImportOptions,
  type SecretsRemoveOptions,
  type SecretsSetOptions,
} from './secrets.js';
export { show, type ShowOptions } from './show.js';
export {
  stateList,
  stateRemove,
  stateShow,
  type ListedResource,
  type ShownResource,
  type StateRemoveOptions,
  type StateShowOptions,
} from './state.js';
export { status, type Status } from './status.js';
export { stateImport, type StateImportOptions, type StateImportResult } from './state-import.js';
export { stateExport, type StateExportOptions } from './transfer.js';
export { types, type TypesOptions, type TypesResult } from './types.js';
export { unlock, type UnlockOptions } from './unlock.js';
export { validate, type ValidateOptions, type ValidatedBlueprint } from './validate.js';
