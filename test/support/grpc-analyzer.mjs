#!/usr/bin/env node
// An analyzer on @grpc/grpc-js and docs/analyzer.proto, which shares no code with topoplan.
// Link to it under any name. With no variable set it passes everything.
//
// ANALYZER_METHODS     the methods that it implements (default: Analyze,AnalyzeResource)
// ANALYZER_DENY        a reason for which Analyze fails
// ANALYZER_DENY_TYPE   AnalyzeResource fails for this type
// ANALYZER_DENY_TEXT   AnalyzeResource fails for, and echoes, each property whose JSON holds this
// ANALYZER_SKIP_TYPE   AnalyzeResource answers UNIMPLEMENTED for this type
// ANALYZER_RECORD      a file that gets a line of JSON for its start, {pid, childPid, args}, and
//                      for each call, {method, pkg or type and properties, inFlight}
// ANALYZER_GATHER      AnalyzeResource answers nothing until this many calls are in flight
// ANALYZER_CHILD       if set, it starts a child that never ends
// ANALYZER_CHATTER     a line that it prints on stdout and stderr at each call
// ANALYZER_FAULT       at the start: no-port, exit, silent or closed-port;
//                      at a call: crash, hang, status, garbage, wrong-type or huge
import { spawn } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { Server, ServerCredentials, status } from '@grpc/grpc-js';
import { fromStruct, service } from './cocorpc.mjs';

const setting = (name) => process.env[`ANALYZER_${name}`];
const fault = setting('FAULT');
const rawReplies = { garbage: [0x0a, 0x7f, 0x01], 'wrong-type': [0x08, 0x01] };

function record(entry) {
  if (setting('RECORD')) appendFileSync(setting('RECORD'), `${JSON.stringify(entry)}\n`);
}

function die(words, code) {
  console.error(words);
  process.exit(code);
}

let inFlight = 0;
let release;
const gathered = new Promise((resolve) => (release = resolve));

function resourceFailures({ type, properties }) {
  const text = setting('DENY_TEXT');
  const failures = Object.entries(properties)
    .filter(([, value]) => text && JSON.stringify(value).includes(text))
    .map(([property, value]) => ({ property, reason: `${JSON.stringify(value)} is not allowed` }));
  if (type === setting('DENY_TYPE')) failures.push({ reason: `${type} is not allowed` });
  return failures;
}

async function answer(method, request, reply) {
  if (method === 'AnalyzeResource') inFlight++;
  record({ method, ...request, inFlight });
  if (setting('CHATTER'))
    for (const print of [console.log, console.error]) print(setting('CHATTER'));
  if (fault === 'crash') die('out of cheese', 3);
  if (fault === 'hang') return;
  if (fault === 'status') return reply({ code: status.PERMISSION_DENIED, details: 'no licence' });
  if (fault === 'huge') return reply(null, { failures: [{ reason: 'x'.repeat(5_000_000) }] });
  if (method === 'Analyze') {
    return reply(null, { failures: setting('DENY') ? [{ reason: setting('DENY') }] : [] });
  }
  if (inFlight >= Number(setting('GATHER') ?? 0)) release();
  await gathered;
  inFlight--;
  if (request.type === setting('SKIP_TYPE')) return reply({ code: status.UNIMPLEMENTED });
  reply(null, { failures: resourceFailures(request) });
}

const handlers = {
  Analyze: ({ request }, reply) => void answer('Analyze', request, reply),
  AnalyzeResource: ({ request: { type, properties } }, reply) =>
    void answer('AnalyzeResource', { type, properties: fromStruct(properties) }, reply),
};

const child = setting('CHILD') && spawn('sleep', ['600'], { stdio: 'ignore' });
record({ pid: process.pid, childPid: child?.pid, args: process.argv.slice(2) });
if (fault === 'exit') die('no licence file', 2);
if (fault === 'no-port') console.log('Starting up');

const server = new Server();
for (const name of (setting('METHODS') ?? 'Analyze,AnalyzeResource').split(',').filter(Boolean)) {
  const definition = { ...service[name] };
  if (fault in rawReplies) definition.responseSerialize = () => Buffer.from(rawReplies[fault]);
  server.addService({ [name]: definition }, handlers);
}
server.bindAsync('127.0.0.1:0', ServerCredentials.createInsecure(), (error, port) => {
  if (error) throw error;
  if (fault === 'closed-port') {
    setInterval(() => {}, 1000);
    server.tryShutdown(() => console.log(port));
  } else if (fault !== 'silent') console.log(port);
});
