/** The plugin waits for a pull, a build or a run however long it takes, and the provider 20 minutes. */
export const patience = { create: '720h' };
