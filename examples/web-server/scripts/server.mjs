import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';

const server = createServer((_request, response) => {
  response.setHeader('content-type', 'text/plain; charset=utf-8');
  response.end(readFileSync('index.txt'));
});
server.listen(Number(process.argv[2]), '127.0.0.1', () => {
  process.stdout.write(`${server.address().port}\n`);
});
