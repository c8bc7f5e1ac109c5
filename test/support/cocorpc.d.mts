import type { MethodDefinition } from '@grpc/grpc-js';

export const service: Record<'Analyze' | 'AnalyzeResource', MethodDefinition<object, object>>;
export function fromStruct(struct: object): Record<string, unknown>;
