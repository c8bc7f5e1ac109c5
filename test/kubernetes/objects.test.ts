import { describe } from 'vitest';
import { useCluster } from './objects-harness.js';
import { testLifecycle } from './objects/lifecycle.js';
import { testOwnership } from './objects/ownership.js';
import { testReplacement } from './objects/replacement.js';
import { testSecrets } from './objects/secrets.js';
import { testSession } from './objects/session.js';
import { testWaiting } from './objects/waiting.js';

// The groups share one server, which takes longer to start than most of them take to run.
const cluster = useCluster();

describe.each([
  ['the life of an object', testLifecycle],
  ['replacement', testReplacement],
  ['other managers', testOwnership],
  ['secrets', testSecrets],
  ['waiting', testWaiting],
  ['a session', testSession],
])('%s', (_title, declareTests) => {
  declareTests(cluster);
});
