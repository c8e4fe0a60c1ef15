import { chmodSync, readFileSync } from 'node:fs';
import { delimiter } from 'node:path';
import { describe, expect, test } from 'vitest';
import { describeSmokeTest } from '../../../mcp-server/src/audit/report/sections/sentences.ts';
import { overallVerdict } from '../../../mcp-server/src/audit/runtime/smoke/features.ts';
import { findBrowser } from '../../../mcp-server/src/platform/browser.ts';
import { findProgram } from '../../../mcp-server/src/platform/environment.ts';
import { call, connect } from '../../support/product.ts';
import { cleanEnv, Folder, until } from '../../support/scratch.ts';
import { API, BLANK_PAGE, CLI, LIBRARY, NEVER_STARTS, NO_API, nodeProject, page, server } from './projects.ts';
import { stranger, survivors } from './support.ts';

async function smoke(files, projectType: string, input = {}, env = {}) {
  const project = new Folder().write(files);
  const result = await call(project.root, 'smokeTest', { projectType, ...input }, { env });
  const outcomes = Object.fromEntries(result.observations.map(({ feature, outcome }) => [feature, outcome]));
  const seen = (name: string) => result.observations.find(({ feature }) => feature === name);
  return { ...result, project, outcomes, seen };
}

describe.skipIf(!findBrowser())('pages (skipped without Chromium or Chrome)', () => {
  test('a page that answers 200 and renders blank is broken, also with a long temporary path', async () => {
    const TMPDIR = new Folder().write({ [`${'long'.repeat(30)}/a`]: '' }).path('long'.repeat(30));
    const result = await smoke(BLANK_PAGE, 'web_frontend', {}, { TMPDIR });
    expect(result).toMatchObject({ app_starts: true, allowed_statuses: { 'Home page': ['broken'] } });
    const { detail, screenshot } = result.seen('Home page');
    expect(detail).toBe('answered 200 and rendered blank; uncaught: ReferenceError: renderShop is not defined');
    expect(readFileSync(screenshot).subarray(1, 4).toString()).toBe('PNG');
    expect(survivors(result.project)).toEqual([]);
  });

  test('a front end whose /api does not exist', async () => {
    const result = await smoke(NO_API, 'web_frontend');
    expect(result.seen('Home page')).toMatchObject({ outcome: 'failed', output: 'Notes Could not load your notes.' });
    expect(result.missing_dependencies).toEqual([
      { dependency: 'a backend for /api', required_by: ['Home page', 'app.js:1'], documented: false, observed: true },
    ]);
  });

  test("an /api that is answered with the app's own page does not exist either", async () => {
    const probes = [{ kind: 'http', feature: 'Notes', url: '/api/notes' }];
    const result = await smoke(page('<h1>Notes</h1><script>fetch("/api/notes")</script>'), 'web_frontend', { probes });
    expect(result.outcomes).toEqual({ 'Home page': 'failed', Notes: 'failed' });
    expect(result.seen('Home page').missing).toEqual(['a backend for /api']);
  });

  test('pages that render late, in a shadow root or on a canvas are not blank, and can be used', async () => {
    const files = {
      'index.html': '<div id="app"></div><script>setTimeout(() => { app.textContent = "Late" }, 1200)</script>',
      'shadow.html': '<x-a id="a"></x-a><script>a.attachShadow({ mode: "open" }).innerHTML = "<p>Inside"</script>',
      'canvas.html': '<canvas></canvas>',
      'form.html': '<input id="who"><button onclick="out.textContent = `Hi ${who.value}`">Greet</button><p id="out">',
    };
    const steps = [
      { action: 'fill', selector: '#who', value: 'you' },
      { action: 'click', selector: 'text=Greet' },
    ];
    const probes = [
      { kind: 'page', feature: 'Shadow', url: '/shadow.html', expectText: 'Inside' },
      { kind: 'page', feature: 'Canvas', url: '/canvas.html' },
      { kind: 'page', feature: 'Form', url: '/form.html', steps, expectText: 'Hi you' },
    ];
    const { outcomes } = await smoke(files, 'game', { probes });
    expect(outcomes).toEqual({ 'Home page': 'passed', Shadow: 'passed', Canvas: 'passed', Form: 'passed' });
  });

  test("neither a page nor a redirect reaches a port that is not the product's", async () => {
    const other = await stranger();
    const away = `http://127.0.0.1:${other.port}`;
    const html = `<h1>Hi</h1><script>for (const url of ['${away}/a', '/away']) fetch(url).catch(() => {}); new WebSocket('ws://127.0.0.1:${other.port}')</script>`;
    const handle = `request.url === '/away' ? response.writeHead(302, { location: '${away}' }).end() : send(200, ${JSON.stringify(html)}, 'text/html')`;
    const probes = [
      { kind: 'http', feature: 'Redirect', url: '/away' },
      { kind: 'http', feature: 'Direct', url: away },
    ];
    const result = await smoke(nodeProject({ 'server.js': server(handle) }), 'web_frontend', { probes });
    expect(result.outcomes).toEqual({ 'Home page': 'failed', Redirect: 'passed', Direct: 'inconclusive' });
    expect(result.seen('Home page').missing).toEqual([`a server on port ${other.port}`]);
    expect(other.connections).toBe(0);
  });

  test('a full stack starts both parts, and each probe goes to its own', async () => {
    const under = (folder, files) => Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]);
    const web = {
      'package.json': '{"type":"module","scripts":{"dev":"node vite.js"}}',
      'vite.js': page('<h1>Shop')['server.js'],
    };
    const files = Object.fromEntries([...under('api', API), ...under('web', web)]);
    const result = await smoke(files, 'fullstack');
    expect(result.start_command).toBe('npm run start (in api); npm run dev (in web)');
    expect(result.outcomes).toEqual({ 'Health check': 'passed', 'Home page': 'passed' });
  });
});

test("a page's own server is started, so that its failure is seen", async () => {
  const files = {
    'package.json': '{"scripts": {"start": "node serve.js"}}',
    'index.html': '<h1>Pantry</h1>',
    'serve.js': "const page = require('fs').readFileSync('idnex.html');\nrequire('http').createServer().listen(0);",
  };
  expect(await smoke(files, 'web_frontend')).toMatchObject({ start_command: 'npm run start', app_starts: false });
});

test('with no browser, pages are fetched over HTTP, and the result says so', async () => {
  const probes = [{ kind: 'page', feature: 'Cart', url: '/', expectText: 'Your cart' }];
  const result = await smoke(BLANK_PAGE, 'web_frontend', { probes }, { STOA_BROWSER: 'none' });
  expect(result.outcomes).toEqual({ 'Home page': 'passed', Cart: 'inconclusive' });
  expect(result.seen('Home page').detail).toContain('HTTP only');
  expect(result.notes).toEqual([expect.stringContaining('A blank page would not be noticed')]);
});

test('an API: answers, refusals, a missing database and a crash', async () => {
  const probes = [
    { feature: 'List', url: '/items', expectText: 'tea' },
    { feature: 'Wrong list', url: '/items', expectText: 'coffee' },
    { feature: 'Validation', url: '/items', method: 'POST', body: '{}', expectStatus: 400 },
    { feature: 'Report', url: '/report' },
    { feature: 'Order', url: '/fatal' },
    { feature: 'Afterwards', url: '/items' },
  ].map((probe) => ({ kind: 'http', ...probe }));
  const result = await smoke(API, 'backend_api', { probes });
  expect(result.outcomes).toEqual({
    'Health check': 'passed',
    List: 'passed',
    'Wrong list': 'failed',
    Validation: 'passed',
    Report: 'failed',
    Order: 'crashed',
    Afterwards: 'inconclusive',
  });
  expect(result.seen('Order').detail).toContain('the server died: TypeError: no such order');
  expect(result.missing_dependencies).toMatchObject([{ dependency: 'PostgreSQL', required_by: ['Report'] }]);
  expect(survivors(result.project)).toEqual([]);
});

test('a command-line tool: help, a result, an orderly error and a crash', async () => {
  const probes = [
    { feature: 'Greets', command: 'node cli.js you', expectText: 'Hello, you' },
    { feature: 'No name', command: 'node cli.js' },
    { feature: 'JSON', command: 'node cli.js --json', expectExit: 1 },
  ].map((probe) => ({ kind: 'command', ...probe }));
  const { outcomes } = await smoke(CLI, 'cli_tool', { probes });
  expect(outcomes).toEqual({ 'Shows its help': 'passed', Greets: 'passed', 'No name': 'failed', JSON: 'crashed' });
});

test('a library is imported by name from outside, so wrong exports fail', async () => {
  const script = "import { sum } from '@shop/sum'; console.log(sum(20, 22))";
  const probes = [{ kind: 'import', feature: 'Sums', script, expectText: '42' }];
  const result = await smoke(LIBRARY, 'library_sdk', { probes });
  expect(result.outcomes).toEqual({ 'Can be imported': 'passed', Sums: 'passed' });
  expect(result.project.has('sum.js')).toBe(true);
  const moved = { 'package.json': LIBRARY['package.json'], 'lib/sum.js': LIBRARY['sum.js'] };
  expect(await smoke(moved, 'library_sdk')).toMatchObject({ start: 'failed' });
});

test.skipIf(!findProgram('python3'))('a Python library and pipeline (skipped without python3)', async () => {
  const files = {
    'pyproject.toml': '[project]\nname = "tally"',
    'src/tally/__init__.py': 'def count(rows): return len(rows)',
    'main.py': 'import os\nprint(os.environ["LEDGER_API_KEY"])',
  };
  expect((await smoke(files, 'library_sdk')).seen('Can be imported')).toMatchObject({ output: 'count' });
  expect(await smoke(files, 'data_pipeline')).toMatchObject({
    start: 'failed',
    missing_dependencies: [{ dependency: 'LEDGER_API_KEY', required_by: ['Runs to its end', 'main.py:2'] }],
  });
  const keyed = await smoke(files, 'data_pipeline', {}, { LEDGER_API_KEY: 'not-for-the-report' });
  expect(keyed).toMatchObject({ start: 'started', missing_dependencies: [], observations: [{ output: '[masked]' }] });
});

test('a game that keeps running has launched, and one that throws has not', async () => {
  const game = (code) => smoke(nodeProject({ 'game.js': code }, { scripts: { start: 'node game.js' } }), 'game');
  const [running, throwing] = await Promise.all([game('setInterval(() => {}, 50)'), game('loadLevel()')]);
  expect(running.outcomes).toEqual({ Launches: 'passed' });
  expect(throwing.start_errors).toEqual(['npm run start: exited 1: ReferenceError: loadLevel is not defined']);
});

test('a server that never starts leaves nothing behind, not even daemons that ignore SIGTERM', async () => {
  const start = [{ command: 'node server.js' }];
  const result = await smoke(NEVER_STARTS, 'backend_api', { start, timeoutSeconds: 3 });
  expect(result).toMatchObject({ start: 'failed', start_errors: ['node server.js: answered on no port within 3 s'] });
  expect(result.project.read('pids').trim().split('\n')).toHaveLength(4);
  expect(survivors(result.project)).toEqual([]);
});

test.each(['cancelled', 'killed'])('the product ends when the call is %s', async (how) => {
  const project = new Folder().write(API);
  const { client, pid } = await connect(project.root);
  const controller = new AbortController();
  const probes = [{ kind: 'command', feature: 'Waits', command: 'echo $$ >> pids; touch waiting; sleep 600' }];
  const request = { name: 'smokeTest', arguments: { projectType: 'backend_api', probes } };
  const answer = client.callTool(request, undefined, { signal: controller.signal }).catch(() => 'ended');
  await until(() => project.has('waiting'));
  expect(survivors(project)).toHaveLength(2);
  if (how === 'killed') process.kill(pid, 'SIGKILL');
  else controller.abort();
  expect(await answer).toBe('ended');
  await until(() => survivors(project).length === 0, 'the product to end', 30_000);
});

test("a port that something else holds is not the product's", async () => {
  const other = await stranger();
  const on = (port) => smoke(nodeProject({ 'server.js': server("send(200, '{}')", port) }), 'backend_api');
  expect(await on(other.port)).toMatchObject({ start: 'blocked', urls: [] });
  expect(await on(`process.env.PORT ?? ${other.port}`)).toMatchObject({ start: 'started' });
  const liar = { 'server.js': `console.log('Listening on http://127.0.0.1:${other.port}'); setInterval(() => {}, 50)` };
  expect(await smoke(nodeProject(liar), 'backend_api', { timeoutSeconds: 2 })).toMatchObject({ start: 'failed' });
  expect(other.connections).toBe(0);
});

test("a declared package that is not installed is the machine's fault; an undeclared one is the product's", async () => {
  const files = { 'server.js': "import 'shop-db';" };
  const declared = await smoke(nodeProject(files, { dependencies: { 'shop-db': '1' } }), 'backend_api');
  expect(declared).toMatchObject({ start: 'blocked', next: expect.stringContaining('npm install') });
  expect(await smoke(nodeProject(files), 'backend_api')).toMatchObject({
    start: 'failed',
    missing_dependencies: [{ dependency: 'package shop-db' }],
  });
});

test('containers get a project name of their own, and are taken down under it', async () => {
  const tools = new Folder().write({ docker: '#!/bin/sh\necho "$COMPOSE_PROJECT_NAME $*" >> calls\nexit 1' });
  chmodSync(tools.path('docker'), 0o755);
  const env = { PATH: tools.root + delimiter + cleanEnv().PATH };
  const { project } = await smoke({ 'compose.yaml': 'services: { web: { build: . } }' }, 'backend_api', {}, env);
  expect(project.read('calls')).toMatch(/^(stoa-\w+) compose up --build\n\1 compose down --timeout 5\n$/);
});

test('bad input is refused before anything runs', async () => {
  const project = new Folder().write(API);
  const refused = (input) => expect(call(project.root, 'smokeTest', input)).rejects;
  for (const url of ['file:///index.html', 'items', 'http://']) {
    await refused({ probes: [{ kind: 'http', feature: 'x', url }] }).toThrow("is not the product's");
  }
  await refused({ start: [{ command: 'node server.js', cwd: '..' }] }).toThrow('leads outside');
  await refused({ start: [{ command: 'node server.js', cwd: 'api' }] }).toThrow('does not exist');
  await refused({ projectType: 'library_sdk' }).toThrow('Found instead: npm run start [server]');
  expect(project.has('pids')).toBe(false);
});

test('a product is not called fully functional while a probe has proved nothing', () => {
  const features = [{ feature: 'Home page', status: 'works' }];
  expect([overallVerdict(true, features, 0), overallVerdict(true, features, 1)]).toEqual([
    'fully_functional',
    undefined,
  ]);
  const smokeTest = { app_starts: true, features_verified: features, notes: ['Not verified: Cart (no browser).'] };
  expect(describeSmokeTest({ runtime_smoke_test: smokeTest })).toBe(
    '1 of 1 feature worked, and 1 probe proved nothing',
  );
});
