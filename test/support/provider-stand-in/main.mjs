#!/usr/bin/env node
// A protocol 6 provider for what no real one can be made to do. It lists its calls in `calls.log`.
import { Server, ServerCredentials } from '@grpc/grpc-js';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { calls } from './calls.mjs';
import { readMessage, writeMessage } from './wire.mjs';

const server = new Server();

function serve(path, answer) {
  const handle = ({ request }, reply) => {
    const bytes = Object.values(request).filter((value) => Buffer.isBuffer(value));
    const entry = { pid: process.pid, name: path.split('/')[2], text: bytes.join(' ') };
    appendFileSync('calls.log', `${JSON.stringify(entry)}\n`);
    void Promise.resolve(answer(request)).then((fields) => reply(null, fields));
  };
  server.register(path, handle, writeMessage, readMessage, 'unary');
}

for (const [name, answer] of Object.entries(calls)) serve(`/tfplugin6.Provider/${name}`, answer);
serve('/plugin.GRPCController/Shutdown', () =>
  process.env.STANDIN_IGNORES_SHUTDOWN === undefined ? process.exit(0) : {},
);

const socket = join(process.env.PLUGIN_UNIX_SOCKET_DIR, 'plugin');
server.bindAsync(`unix:${socket}`, ServerCredentials.createInsecure(), (failure) => {
  if (failure) throw failure;
  console.log(`1|6|unix|${socket}|grpc|`);
});
