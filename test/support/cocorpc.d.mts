import type { ServiceDefinition } from '@grpc/grpc-js';

export const service: ServiceDefinition;
export function fromStruct(struct: object): Record<string, unknown>;
