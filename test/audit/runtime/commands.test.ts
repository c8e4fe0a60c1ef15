import { expect, test } from 'vitest';
import { findCommands } from '../../../mcp-server/src/audit/runtime/commands/index.ts';
import { planStart } from '../../../mcp-server/src/audit/runtime/commands/plan.ts';
import { Folder } from '../../support/scratch.ts';

function commandsOf(files: Record<string, string>) {
  const found = findCommands(new Folder().write(files).root, Object.keys(files));
  const line = ({ cwd, command }) => (cwd === '.' ? command : `${cwd}$ ${command}`);
  return {
    ...found,
    starts: found.start.map((start) => `${start.kind}: ${line(start)}`),
    tests: found.test.map(line),
  };
}
const json = JSON.stringify;

test.each([
  [
    'a front end and its server, with pnpm',
    {
      'pnpm-lock.yaml': '',
      'web/package.json': json({ scripts: { dev: 'vite', test: 'vitest' } }),
      'web/index.html': '<script type="module" src="/src/main.tsx"></script>',
      'api/package.json': json({ scripts: { start: 'node .' }, dependencies: { express: '5' } }),
      'examples/x/package.json': json({ scripts: { start: 'node .' } }),
    },
    ['server: api$ pnpm run start', 'frontend: web$ pnpm run dev'],
    ['web$ pnpm run test'],
  ],
  [
    "a package with a program, a compiler's watch and npm's placeholder test",
    {
      'package.json': json({
        name: 'x',
        bin: { x: './my cli.js' },
        main: 'a.js',
        scripts: { dev: 'tsc -w', test: 'echo "Error: no test specified" && exit 1' },
      }),
    },
    ["cli: node 'my cli.js'", 'library: import x'],
    [],
  ],
  [
    'a Python package',
    {
      'pyproject.toml': '[project]\nname = "ex"\n[project.scripts]\nx = "ex.cli:main"',
      'src/ex/__init__.py': '',
      'src/ex/api.py': 'app = FastAPI()',
      'tests/test_a.py': 'def test_a(): pass',
    },
    [
      `cli: python3 -c "import sys; sys.argv[0] = 'x'; from ex.cli import main; sys.exit(main())"`,
      'server: python3 -m uvicorn ex.api:app',
      'library: import ex',
    ],
    ['python3 -m pytest'],
  ],
  [
    'a Python script',
    { 'main.py': 'print(1)', 'tests/test_a.py': 'import unittest' },
    ['program: python3 main.py'],
    ['python3 -m unittest discover -s tests'],
  ],
  [
    'a Cargo workspace',
    { 'Cargo.toml': '[workspace]', 'a/Cargo.toml': '[package]\nname = "a"', 'a/src/main.rs': '', 'a/src/lib.rs': '' },
    ['program: a$ cargo run -q --bin a --', 'library: a$ import a'],
    ['cargo test --workspace --no-fail-fast'],
  ],
  [
    'a Go module',
    {
      'go.mod': 'module example.com/x',
      'x.go': 'package x',
      'x_test.go': '',
      'cmd/d/main.go': 'package main\nfunc main() { http.ListenAndServe() }',
    },
    ['server: go run ./cmd/d', 'library: import example.com/x'],
    ['go test -v ./...'],
  ],
  [
    'a Makefile',
    { Makefile: 'run := 1\ndev:\n\tpip install -e .\nserve: x\n\tuvicorn a:b\ntest:\n\t./check' },
    ['server: make serve'],
    ['make test'],
  ],
  [
    'a README',
    {
      'app/x.rb': '',
      'Readme.MD':
        '```sh\ncd clone\npython -m venv v\n$ cd app && ruby x.rb # go\nnode <file>\n```\n```js\nnode = 1\n```\nRun `bundle exec rspec`.',
    },
    ['program: app$ ruby x.rb'],
    ['bundle exec rspec'],
  ],
  ['a plain page', { 'index.html': '<p>Hello' }, ['static: serve index.html'], []],
  ['an empty folder', {}, [], []],
])('finds the commands of %s, however its files were saved', (_name, files, starts, tests) => {
  expect(commandsOf(files)).toMatchObject({ starts, tests, problems: [] });
  const saved = Object.entries(files).map(([name, text]) => [name, `\ufeff${text.replaceAll('\n', '\r\n')}\r\n\r\n`]);
  expect(commandsOf(Object.fromEntries(saved))).toMatchObject({ starts, tests, problems: [] });
});

test("a compose file starts the product only if it builds something, and gives that service's ports", () => {
  const database = 'services:\n  db: { image: postgres, ports: ["5432:5432"] }\n';
  expect(commandsOf({ 'compose.yaml': database }).start).toEqual([]);
  const web = '  web: { build: ., ports: ["127.0.0.1:${PORT:-81}:80", { published: 82, target: 80 }, 83] }';
  expect(commandsOf({ 'compose.yaml': database + web }).start).toMatchObject([{ ports: [81, 82] }]);
});

test('a missing build and missing packages are noticed', () => {
  const found = commandsOf({
    'package.json': json({ bin: 'dist/cli.js', scripts: { build: 'tsc' }, devDependencies: { typescript: '5' } }),
    'package-lock.json': '{}',
  });
  expect(found).toMatchObject({ start: [{ build: 'npm run build' }], install: [{ command: 'npm ci' }] });
});

test('a build by another name is found', () => {
  const found = commandsOf({ 'package.json': json({ bin: 'build/main.js', scripts: { compile: 'tsup' } }) });
  expect(found.start).toMatchObject([{ build: 'npm run compile' }]);
});

test('a broken manifest is listed, and the other sources still serve', () => {
  const found = commandsOf({ 'package.json': '{', 'pyproject.toml': '[', Makefile: 'test:\n\ttrue' });
  expect(found.problems.map((problem) => problem.split(':')[0])).toEqual([
    'package.json does not parse',
    'pyproject.toml does not parse',
  ]);
  expect(found.tests).toEqual(['make test']);
});

const START = { 'package.json': json({ scripts: { start: 'node app.js' } }) };
const PAGE_SERVER = "createServer((_, response) => response.end(readFileSync('index.html')))";

test.each([
  ['in Node', { ...START, 'app.js': PAGE_SERVER }, 'npm run start'],
  [
    'in Go',
    {
      'go.mod': 'module a',
      'main.go': 'package main\nfunc main() { http.ListenAndServe(":1", http.FileServer(dir)) }',
    },
    'go run .',
  ],
  [
    'in Python, named by the README',
    { 'README.md': 'Run `python3 app.py`.', 'app.py': 'HTTPServer(address, SimpleHTTPRequestHandler).serve_forever()' },
    'python3 app.py',
  ],
  ['not a program that opens no port', { ...START, 'app.js': "writeFileSync('index.html', page)" }, 'serve index.html'],
  ['not a server of data alone', { ...START, 'app.js': 'createServer(sendJson)' }, 'serve index.html'],
  ['not one that only tests start', { ...START, 'app.js': '', 'test/app.js': PAGE_SERVER }, 'serve index.html'],
])("a page is served by the project's own server: %s", (_name, files, command) => {
  const { start } = commandsOf({ ...files, 'index.html': '<h1>Pantry</h1>' });
  for (const type of ['web_frontend', 'game'] as const) expect(planStart(type, start)).toMatchObject([{ command }]);
});
