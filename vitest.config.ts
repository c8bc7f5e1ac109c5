import { defineConfig } from 'vitest/config';

const patient = { testTimeout: 300_000, hookTimeout: 300_000 };

export default defineConfig({
  test: {
    maxWorkers: '100%',
    projects: [
      {
        test: { name: 'unit', include: ['src/**/*.test.ts'], testTimeout: 30_000, isolate: false },
      },
      {
        test: {
          name: 'system',
          include: ['test/**/*.test.ts'],
          exclude: ['test/package/**'],
          ...patient,
        },
      },
      { test: { name: 'package', include: ['test/package/*.test.ts'], ...patient } },
    ],
  },
});
