// Small products, each with one known fate. All listen on a port that the system or the test picks.
const json = JSON.stringify;

export const PASSING_TEST = `import test from 'node:test';
import assert from 'node:assert';
test('adds', () => assert.equal(1 + 1, 2));`;

export function nodeProject(files: Record<string, string>, manifest = {}) {
  const scripts = { start: 'node server.js', test: 'node --test' };
  return { 'package.json': json({ type: 'module', scripts, ...manifest }), 'a.test.js': PASSING_TEST, ...files };
}

/** `handle` is the body of a request handler. The server writes its process id to `pids`, or to $PIDS. */
export function server(handle: string, port = '0') {
  return `import { appendFileSync } from 'node:fs';
import http from 'node:http';
appendFileSync(process.env.PIDS ?? 'pids', process.pid + '\\n');
http.createServer((request, response) => {
  const send = (status, body, type = 'application/json') => response.writeHead(status, { 'content-type': type }).end(body);
  ${handle}
}).listen(${port}, '127.0.0.1');`;
}

/** Answers every path with one page, as the server of a single-page app does. */
export function page(html: string) {
  return nodeProject({ 'server.js': server(`send(200, ${json(html)}, 'text/html');`) });
}

export const BLANK_PAGE = page('<title>Shop</title><div id="root"></div><script>renderShop()</script>');

export const NO_API = {
  'README.md': '# Notes\nOpen index.html.',
  'index.html': '<h1>Notes</h1><p id="list"></p><script src="app.js"></script>',
  'app.js': `fetch('/api/notes').then((answer) => answer.json()).then(
    (notes) => { list.textContent = notes.join(); },
    () => { list.textContent = 'Could not load your notes.'; },
  );`,
};

export const API = nodeProject({
  'server.js': server(`
  if (request.url === '/health') return send(200, '{"ok":true}');
  if (request.url === '/items') return request.method === 'POST' ? send(400, '{"error":"name needed"}') : send(200, '["tea"]');
  if (request.url === '/report') { console.error('Error: connect ECONNREFUSED 127.0.0.1:5432'); return send(503, '{}'); }
  if (request.url === '/fatal') throw new TypeError('no such order');
  send(404, '{}');`),
});

export const CLI = {
  'package.json': json({ name: 'greet', bin: 'cli.js' }),
  'cli.js': `const [name] = process.argv.slice(2);
if (!name) { console.error('Give a name.'); process.exit(2); }
if (name === '--json') null.format();
console.log(name === '--help' ? 'Usage: greet NAME' : 'Hello, ' + name);`,
};

export const LIBRARY = {
  'package.json': json({ name: '@shop/sum', type: 'module', exports: './sum.js' }),
  'sum.js': 'export const sum = (a, b) => a + b;',
};

export const NEVER_STARTS = nodeProject({
  'server.js': `import { spawn } from 'node:child_process';
import { appendFileSync } from 'node:fs';
const forever = ['-e', 'process.on("SIGTERM", () => {}); setInterval(() => {}, 1000)'];
const children = [{}, { detached: true }, { detached: true, env: {} }].map((how) => spawn(process.execPath, forever, { ...how, stdio: 'ignore' }));
appendFileSync('pids', [process, ...children].map(({ pid }) => pid + '\\n').join(''));
console.log('Connecting…');`,
});
