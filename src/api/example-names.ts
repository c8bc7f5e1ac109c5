/** The folders under `examples/` that `init` can write. */
export const exampleNames = ['hello', 'aws', 'fleet', 'policy'] as const;

export type ExampleName = (typeof exampleNames)[number];
