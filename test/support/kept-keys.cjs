// Loaded into each command that a test runs. Deriving a key from the passphrase is slow on purpose,
// so this keeps each result in a folder of the test's, for its later commands.
const crypto = require('node:crypto');
const { existsSync, readFileSync, renameSync, writeFileSync } = require('node:fs');

const { pbkdf2Sync } = crypto;
crypto.pbkdf2Sync = (...parts) => {
  const name = crypto.createHash('sha256').update(JSON.stringify(parts)).digest('hex');
  const path = `${process.env.TOPOPLAN_TEST_KEYS}/${name}`;
  if (existsSync(path)) return readFileSync(path);
  const key = pbkdf2Sync(...parts);
  writeFileSync(`${path}.${process.pid}`, key);
  renameSync(`${path}.${process.pid}`, path);
  return key;
};
