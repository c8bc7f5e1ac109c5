// `topoplan/analyzer`: the kit for writing analyzers. Whatever is exported here is here for good.
export { defineAnalyzer } from './definition.js';
export { isUnknown, unknownValue } from './plain.js';
export { serve } from './serve.js';
export { testAnalyzer, type TestFinding, type TestOptions, type TestResource } from './testing.js';
export type {
  AnalyzerDefinition,
  Context,
  DeploymentObjection,
  DeploymentRule,
  Json,
  JsonObject,
  Level,
  Objection,
  Outcome,
  PropertyPath,
  Provider,
  Resource,
  ResourceRule,
} from './types.js';
