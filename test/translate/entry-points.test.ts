import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { connect, stoa } from '../support/product.ts';
import { Folder, makeRepo } from '../support/scratch.ts';
import { ENGLISH, JAPANESE } from './support.ts';

const FAULTY = JAPANESE.replace('serve --watch', 'serve');

test('check-translation exits 0 or 1, names file and line, and writes nothing', async () => {
  const repo = makeRepo({
    'docs/a.md': ENGLISH,
    'docs/b.md': ENGLISH,
    'docs/c.md': ENGLISH,
    'docs/ja/a.md': JAPANESE,
    'docs/ja/b.md': FAULTY,
    'docs/ja/old.md': '# 旧\n',
  });
  const check = (...args) => stoa(repo.root, ['learn', 'check-translation', ...args]);

  expect(await check('docs/a.md', 'docs/ja/a.md')).toMatchObject({ code: 0, stdout: '1 of 1 file passed.\n' });
  const all = await check('docs', 'docs/ja');
  expect(all.code).toBe(1);
  expect(all.stdout).toMatch(/docs\/ja\/b.md\n +9 +inline-code .*"serve --watch" became "serve"/);
  expect(all.stdout).toMatch(
    /docs\/c.md has no translation[\s\S]*Has no source: docs\/ja\/old.md\n1 of 3 files passed; 2 problems/,
  );
  expect(JSON.parse((await check('docs', 'docs/ja', '--allow-missing', '--json')).stdout)).toMatchObject({
    files: 2,
    passed: 1,
    missing: ['docs/c.md'],
  });
  expect((await check('docs/b.md', 'docs/ja/b.md', '--github')).stdout).toMatch(
    /^::error file=docs\/ja\/b.md,line=9,title=inline-code::/,
  );
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('--fail-on and a baseline let a team fail only on what is grave or new', async () => {
  const unbold = JAPANESE.replace('**すべての**', 'すべての');
  const repo = makeRepo({ 'en/a.md': ENGLISH, 'en/b.md': ENGLISH, 'ja/a.md': unbold, 'ja/b.md': JAPANESE });
  const check = (...args) => stoa(repo.root, ['learn', 'check-translation', 'en', 'ja', ...args]);
  expect((await check()).code).toBe(1);
  expect(await check('--fail-on', 'error', '--github')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^::warning file=ja\/a.md/),
  });

  repo.write({ 'ja/b.md': FAULTY });
  expect(await check('--write-baseline', 'known.json')).toMatchObject({
    code: 0,
    stdout: 'Wrote 2 problems of 2 files to known.json.\n',
  });
  repo.write({ 'ja/a.md': JAPANESE, 'ja/b.md': FAULTY.replace('\n# ', '\n\n\n# ') });
  expect(await check('--baseline', 'known.json')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/known.json is stale: 1 problem .*ja\/a.md/),
  });

  repo.write({ 'ja/a.md': FAULTY });
  const { code, stdout } = await check('--baseline', 'known.json', '--json');
  expect([code, JSON.parse(stdout)]).toMatchObject([
    1,
    { known: 1, problems: [{ path: 'ja/a.md', severity: 'error' }] },
  ]);
  expect(await check('--write-baseline', 'en/a.md')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('is not a baseline'),
  });
  expect(await check('--baseline', 'none.json')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('does not exist'),
  });
  expect(repo.read('en/a.md')).toBe(ENGLISH);
});

test('check-translation passes over the record of a run that lies among the sources', async () => {
  const repo = makeRepo({ 'docs/a.md': ENGLISH, 'ja/a.md': JAPANESE });
  await stoa(repo.root, ['learn', 'init', 'translate', 'docs/**', '--to', 'fr']);
  expect(repo.has('docs/learn/learn_checklist.md')).toBe(true);
  expect(await stoa(repo.root, ['learn', 'check-translation', 'docs', 'ja'])).toMatchObject({
    code: 0,
    stdout: '1 of 1 file passed.\n',
  });
});

test.each([
  [['a.md', 'none.md'], 1, /translation none.md does not exist/],
  [['a.md', 'empty'], 2, /two files or two folders/],
  [['a.md', './a.md'], 2, /same path/],
  [['empty', '.'], 1, /no Markdown/],
  [['a.md', 'b.md', '--code', 'free'], 2, /exact, loose/],
  [['a.md', 'b.md', '--glossary', 'terms.csv'], 1, /terms.csv has no column term/],
])('check-translation %j says what is wrong', async (args, code, message) => {
  const folder = new Folder().write({
    'a.md': '# A\n',
    'b.md': '# B\n',
    'empty/x.txt': '',
    'terms.csv': 'term,translation\n',
  });
  expect(await stoa(folder.root, ['learn', 'check-translation', ...args])).toMatchObject({
    code,
    stderr: expect.stringMatching(message),
  });
});

test('validateTranslation needs no run, pages its problems, and stays inside the project', async () => {
  const many = (word) => Array.from({ length: 400 }, (_, n) => `- \`${word}${n}\`\n`).join('');
  const repo = makeRepo({ 'en/a.md': ENGLISH, 'ja/a.md': JAPANESE, 'many.md': many('a'), 'wrong.md': many('b') });
  const outside = new Folder().write({ 'x.md': '# Private\n' });
  const { call } = await connect(repo.root);
  expect(await call('validateTranslation', { source: 'en/a.md', target: 'ja/a.md' })).toMatchObject({
    ok: true,
    problems: [],
  });

  const lines = [];
  for (let cursor = 0; cursor !== undefined; ) {
    const page = await call('validateTranslation', { source: 'many.md', target: 'wrong.md', cursor });
    expect(JSON.stringify(page).length).toBeLessThan(35_000);
    lines.push(...page.problems.map(({ line }) => line));
    cursor = page.cursor;
  }
  expect(lines).toEqual(Array.from({ length: 400 }, (_, n) => n + 1));

  await expect(call('validateTranslation', { source: outside.path('x.md'), target: 'ja/a.md' })).rejects.toThrow(
    /outside/,
  );
  symlinkSync(outside.path('x.md'), repo.path('en/x.md'));
  repo.write({ 'ja/x.md': '' });
  await expect(call('validateTranslation', { source: 'en', target: 'ja' })).rejects.toThrow(/outside/);
});
