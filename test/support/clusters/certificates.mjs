import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

const newKey = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:prime256v1', '-nodes'];

function openssl(...args) {
  execFileSync('openssl', args, { stdio: 'pipe' });
}

/** A certificate authority in a folder. Its serving certificate is for loopback and `cluster.test`. */
export function createAuthority(folder) {
  const caFile = join(folder, 'ca.crt');
  const caKey = join(folder, 'ca.key');
  const configuration = join(folder, 'openssl.cnf');
  const sections = [
    '[req]\ndistinguished_name=name\n[name]',
    '[authority]\nbasicConstraints=critical,CA:TRUE\nkeyUsage=keyCertSign',
    '[server]\nsubjectAltName=IP:127.0.0.1,DNS:cluster.test\nextendedKeyUsage=serverAuth',
    '[client]\nextendedKeyUsage=clientAuth',
  ];
  writeFileSync(configuration, `${sections.join('\n')}\n`);
  const request = ['req', '-config', configuration, ...newKey];
  const selfSigned = ['-x509', '-days', '2', '-extensions', 'authority', '-subj', '/CN=test-ca'];
  openssl(...request, ...selfSigned, '-keyout', caKey, '-out', caFile);

  const issue = (subject, use) => {
    const serial = randomBytes(8).toString('hex');
    const [certificateFile, keyFile, csr] = ['crt', 'key', 'csr'].map((ending) =>
      join(folder, `${serial}.${ending}`),
    );
    openssl(...request, '-subj', subject, '-keyout', keyFile, '-out', csr);
    const signer = ['-CA', caFile, '-CAkey', caKey, '-set_serial', `0x${serial}`, '-days', '2'];
    const extensions = ['-extfile', configuration, '-extensions', use];
    openssl('x509', '-req', '-in', csr, ...signer, ...extensions, '-out', certificateFile);
    return { certificateFile, keyFile };
  };
  return {
    caFile,
    serving: issue('/CN=test-server', 'server'),
    issueCertificate: (user) => issue(`/CN=${user}/O=system:masters`, 'client'),
  };
}
