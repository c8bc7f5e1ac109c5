import { defineConfig } from 'vitest/config';

const patient = { testTimeout: 300_000, hookTimeout: 300_000 };

/** These go further into what other suites cover, and would take a fresh run past its 25 minutes. */
const thorough = [
  'ansible/ssh',
  'aws/applications',
  'aws/balancing',
  'aws/identity',
  'aws/network',
  'aws/storage',
  'command/aws',
  'command/generated-scripts',
  'fleet/one-cluster',
  'kubernetes/helm-uninstall',
  'module/sources',
  'policy/baseline-real',
  'policy/tools-parity',
  'stores/contention',
  'stores/full-disk',
  'stores/writes',
].map((name) => `test/${name}.test.ts`);

export default defineConfig({
  test: {
    // Tests often wait for a server.
    maxWorkers: '150%',
    projects: [
      {
        test: { name: 'unit', include: ['src/**/*.test.ts'], testTimeout: 30_000, isolate: false },
      },
      {
        test: {
          name: 'system',
          include: ['test/**/*.test.ts'],
          exclude: [
            'test/package/**',
            ...(process.env['TOPOPLAN_TEST_ALL'] === '1' ? [] : thorough),
          ],
          ...patient,
        },
      },
      { test: { name: 'package', include: ['test/package/*.test.ts'], ...patient } },
    ],
  },
});
