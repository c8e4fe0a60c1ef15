import { expect, test, vi } from 'vitest';
import { fileRules } from '../../mcp-server/src/arc/rules/files.ts';
import { listPaths, parseSource, Unparsable, withSyntaxTree } from '../../mcp-server/src/code/index.ts';
import { analyseBatch } from '../../mcp-server/src/code/parse/batch.ts';
import { scopeMatcher } from '../../mcp-server/src/learn/queue/scope/terms.ts';
import { callInProcess } from '../support/in-process.ts';
import { Folder, makeRepo } from '../support/scratch.ts';
import { analyse, manifest } from './support.ts';

// The real deadlines, shortened so that these tests do not wait for them.
vi.mock('../../mcp-server/src/platform/deadline.ts', async (original) => {
  const real = await original<typeof import('../../mcp-server/src/platform/deadline.ts')>();
  return {
    ...real,
    withDeadline: (activity, work, options) =>
      real.withDeadline(activity, work, /--match|slow\./.test(activity) ? { ...options, ms: 100 } : options),
    sharedDeadline: (activity, options) => real.sharedDeadline(activity, { ...options, ms: 300 }),
  };
});

const NAME = 'a'.repeat(100);
const STARS = `${'*a'.repeat(20)}*b`;

test('a --match that backtracks is refused', async () => {
  const repo = makeRepo();
  repo.commit('Fix the parser so that it handles empty input files and odd names, pass 2');
  await expect(callInProcess(repo.root, 'auditCronArc', { range: 'HEAD', match: '^(\\w+\\s?)+:' })).rejects.toThrow(
    /Matching --match .* was stopped/,
  );
});

test.each([STARS, '(a|aa)+b'])('the glob %s is refused in a scope and in settings', (glob) => {
  expect(() => scopeMatcher([glob])(NAME)).toThrow(/Matching the glob .* was stopped/);
  expect(() => fileRules({ buckets: {}, bookkeeping: [glob] }).isBookkeeping(NAME)).toThrow(/was stopped/);
});

test('a .gitignore outside git cannot hold the listing', async () => {
  const folder = new Folder().write({ '.gitignore': `${STARS}\n`, [NAME]: '' });
  const outcome = await listPaths(folder.root).then(({ files }) => `${files.length} files`, String);
  expect(outcome).toMatch(/^2 files$|\.gitignore files took more than/);
});

test('a walk that never ends or overflows the stack is refused, and the parser works afterwards', async () => {
  const endless = withSyntaxTree('slow.ts', 'f(1)', (root) => {
    for (;;) root.descendantsOfType('number');
  });
  await expect(endless).rejects.toThrow(/^Parsing slow.ts took more than/);
  const descend = (): number => descend() + 1;
  await expect(withSyntaxTree('deep.ts', 'f(1)', descend)).rejects.toThrow(Unparsable);
  expect((await parseSource('a.ts', 'function f() {}'))?.symbols).toMatchObject([{ name: 'f' }]);
});

test('a file that passes its deadline is listed as not analysed, and what it imports is not called dead', async () => {
  const { reachability } = await analyse({
    ...manifest({ main: 'index.js' }),
    'index.js': "import './slow.js';",
    'slow.js': `import { used } from './used.js';\n${'used([1, 2, 3], { a: 1 });\n'.repeat(50_000)}`,
    'used.js': 'export const used = () => 1;',
  });
  expect(reachability.files.get('slow.js')).toEqual({
    status: 'not_analysed',
    reason: expect.stringMatching(/^Parsing slow.js took more than/),
  });
  expect(reachability.files.get('used.js')?.status).toBe('reachable');
  expect(reachability.unusedSymbols).toEqual([]);
});

test('a slow file does not take the others of its batch with it', async () => {
  const files = { 'slow.js': 'f([1, 2, 3], { a: 1 });\n'.repeat(50_000), 'quick.js': 'function f() {}' };
  const jobs = ['slow.js', 'gone.js', 'quick.js'].map((path) => ({ path, bytes: 0, method: 'parse' as const }));
  expect(await analyseBatch(new Folder().write(files).root, jobs)).toMatchObject([
    { unparsed: expect.stringMatching(/^Parsing slow.js took more than/) },
    null,
    { symbols: [{ name: 'f' }] },
  ]);
});
