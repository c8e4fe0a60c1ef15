import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { stoa } from '../support/product.ts';
import { Folder } from '../support/scratch.ts';
import { API, CLI, LIBRARY, NO_API } from './runtime/projects.ts';
import { audited, shop } from './shop.ts';
import { inProcess } from './support.ts';

const survey = (files) => inProcess(new Folder().write(files).root)('surveyProject');
const reach = (files) => inProcess(new Folder().write(files).root)('analyzeReachability');
const VITE = { 'package.json': '{"scripts":{"dev":"vite"}}', 'index.html': '<div></div>' };
const BOTH = {
  'pyproject.toml': '[project]\nname = "ex"\n[project.scripts]\nex = "ex.cli:main"\n',
  'src/ex/__init__.py': '',
  'src/ex/cli.py': 'from ex.core import run\n\ndef main():\n    run()\n',
  'src/ex/core.py': 'def run():\n    pass\n',
};

test.each([
  ['web_frontend', VITE],
  ['web_frontend', NO_API],
  ['backend_api', API],
  ['fullstack', { ...API, 'web/package.json': VITE['package.json'] }],
  ['cli_tool', CLI],
  ['cli_tool', { 'package.json': '{"bin":"bin/live-server","scripts":{"start":"node ./bin/live-server"}}' }],
  ['cli_tool', { 'package.json': '{"bin":"go.js","scripts":{"start":"node go.js"}}', 'go.js': 'http.createServer();' }],
  ['backend_api', { 'package.json': '{"scripts":{"start":"node go.js"}}', 'go.js': 'http.createServer();' }],
  ['cli_tool', { ...BOTH, 'README.md': '```\n$ ex --all\n```' }],
  ['library_sdk', { ...BOTH, 'README.md': '```\nfrom ex import run\n$ ex serve\n```' }],
  ['library_sdk', { ...BOTH, 'README.md': 'import ex', 'src/ex/app.py': 'app = Flask(__name__)\n' }],
  ['library_sdk', LIBRARY],
  ['game', { 'requirements.txt': 'pygame\n', 'main.py': 'import pygame\n' }],
  ['data_pipeline', { 'requirements.txt': 'dagster\n', 'jobs.py': 'import dagster\n' }],
  ['other', { 'a.rb': 'puts 1\n' }],
])('%#: a %s is recognised', async (type, files) => {
  expect((await survey(files)).project_type).toBe(type);
});

test("the README comes first among the documents, and a manual's pages are not specs", async () => {
  const pages = [
    'docs/de/how-to/design.md',
    'docs/openapi.md',
    'docs/design.md',
    'README.md',
    'CHANGELOG.md',
    'CLAUDE.md',
  ];
  const { spec_documents } = await survey(Object.fromEntries(pages.map((page) => [page, '# Title\n'])));
  expect(spec_documents.map(({ file, kind }) => `${kind} ${file}`)).toEqual([
    'readme README.md',
    'spec CLAUDE.md',
    'spec docs/design.md',
    'docs docs/openapi.md',
    'docs docs/de/how-to/design.md',
  ]);
});

test('a worker and a forked script are reachable, with what they import', async () => {
  const { orphaned_files, reachable_files } = await reach({
    'package.json': '{"bin":"main.js"}',
    'main.js': "new Worker(new URL('./w.js', import.meta.url));\nfork(path.join(__dirname, 'job.js'));\n",
    'w.js': "import './a.js';\n",
    'job.js': "require('./b.js');\n",
    ...Object.fromEntries(['a.js', 'b.js', 'c.js'].map((file) => [file, 'export const n = 1;\n'])),
  });
  expect([orphaned_files, reachable_files.length]).toEqual([['c.js'], 5]);
});

test("a tool's settings in a config folder are not the product", async () => {
  const { files_by_role } = await survey({ 'config/vitest.ts': 'let a;\n', 'config/database.ts': 'let b;\n' });
  expect(files_by_role).toEqual({ infrastructure: 1, source: 1 });
});

test('a declared script under src/ leaves no orphan', async () => {
  expect(await reach(BOTH)).toMatchObject({ orphaned_files: [], unused_symbols: [] });
});

test('the contributors follow each change to the history or to .mailmap', async () => {
  const repo = shop();
  const count = async () => (await inProcess(repo.root)('surveyProject')).contributors.inferred_count;
  expect([await count(), await count()]).toEqual([1, 1]);
  repo.write({ 'src/new.js': 'let a;\n' }).commit('Add', { author: 'Other <other@example.org>' });
  expect(await count()).toBe(2);
  repo.write({ '.mailmap': 'Test <test@example.com> Other <other@example.org>\n' });
  expect(await count()).toBe(1);
});

test('broken, minified and huge files and link loops are each listed, and the audit goes on', async () => {
  const repo = shop({
    'src/broken.js': 'export function (( {\n',
    'src/packed.js': `${'var a=function(b){return b+1};'.repeat(4000)}\n`,
    'src/huge.js': 'let a = 1;\n'.repeat(1_000_000),
  });
  symlinkSync('.', repo.path('src/loop'));
  symlinkSync('self', repo.path('src/self'));
  const { code, stdout } = await stoa(repo.root, ['audit', 'survey']);
  expect(code).toBe(0);
  expect(stdout).toMatch(/Syntax errors.*\n {2}src\/broken\.js:1/);
  const { report } = await audited([], { repo });
  expect(report.verification.files_total).toBe(5);
  for (const file of ['src/packed.js', 'src/huge.js', 'src/loop', 'src/self']) {
    expect(stdout.split('Skipped')[1]).toContain(`${file}: `);
    expect(report.verification.files_skipped).toContainEqual({ file, reason: expect.any(String) });
  }
});

test('stoa audit survey shows dead code, says why a file is live, and writes nothing', async () => {
  const repo = shop();
  const run = (...args) => stoa(repo.root, ['audit', 'survey', ...args]);
  const [plain, why, json, missing] = await Promise.all([
    run(),
    run('--why', 'src/basket.js'),
    run('--json', '--entry', 'src/old.js'),
    run('--why', 'src/none.js'),
  ]);
  expect(plain.stdout).toMatch(/Orphaned files \(1\)\n {2}src\/old\.js[\s\S]*src\/basket\.js:14 {2}legacyTotal/);
  expect(why.stdout).toMatch(/src\/basket\.js is reachable[\s\S]*src\/cli\.js/);
  expect(JSON.parse(json.stdout)).toMatchObject({
    total_files: 6,
    total_loc: 30,
    reachability: { orphaned_files: [] },
  });
  expect(missing).toMatchObject({ code: 1, stderr: expect.stringContaining('src/none.js') });
  expect([repo.git('status', '--porcelain'), repo.has('.git/stoa')]).toEqual(['', false]);
});

test('an empty folder is surveyed, and said to be empty', async () => {
  const { code, stdout } = await stoa(new Folder().root, ['audit', 'survey']);
  expect([code, stdout]).toEqual([0, expect.stringContaining('It holds no source files.')]);
});
