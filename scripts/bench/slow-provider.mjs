// Starts the provider that its argument names, and stands in front of it. Each reply comes late.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';

const delay = Number(process.env.BENCH_DELAY);
const provider = spawn(process.argv[2], { stdio: ['ignore', 'pipe', 'inherit'] });
provider.on('exit', (code) => process.exit(code));
const [handshake] = await once(provider.stdout, 'data');
const [, , , socket] = String(handshake).split('|');

createServer((host) => {
  const real = connect(socket);
  for (const end of [host, real]) end.on('error', () => {});
  host.pipe(real);
  real.on('data', (bytes) => setTimeout(() => host.write(bytes), delay));
}).listen(`${socket}.slow`, () => {
  process.stdout.write(String(handshake).replace(socket, `${socket}.slow`));
});
