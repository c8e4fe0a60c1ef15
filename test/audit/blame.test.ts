import { execFileSync } from 'node:child_process';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { attributeFiles, readSources } from '../../mcp-server/src/audit/team/blame/attribution.ts';
import { countRewrites } from '../../mcp-server/src/audit/team/blame/rewrites.ts';
import { toLines } from '../../mcp-server/src/audit/team/blame/runs.ts';
import { contributorFacts, whoWrote } from '../../mcp-server/src/audit/team/contribution/facts.ts';
import { cacheDir } from '../../mcp-server/src/platform/store.ts';
import { makeRepo } from '../support/scratch.ts';
import { buildAgentHistory, historyBy, WORK, workOnBranch } from './agent-history.ts';

const text = (...lines: string[]) => lines.map((line) => `${line}\n`).join('');
const TEN = [...'abcdefghij'].map((letter) => `const ${letter} = '${letter.repeat(9)}';`);
const BO = { author: 'Bo <Bo@example.test>' };

/** For each file, the first letter of each line's writer, or `?`; and how many files git was asked about. */
async function blame(root: string) {
  let blamed = 0;
  const sources = await readSources(root, WORK);
  const files = await attributeFiles(sources, { ...WORK, progress: () => blamed++ });
  const initials = (owners) =>
    toLines(owners)
      .map((owner) => owner?.label[0] ?? '?')
      .join('');
  return {
    files: Object.fromEntries(files.map(({ file, owners }) => [file.path, initials(owners)])),
    blamed,
    warnings: sources.warnings,
  };
}

async function rewrites(root: string) {
  const { team, ignored } = await readSources(root, WORK);
  return Object.fromEntries(await countRewrites(root, team, ignored));
}

describe('blame and rewrites', () => {
  test('indenting, changing line ends and renaming take nothing from the writer', async () => {
    const repo = historyBy([
      ['Ann', { 'a.js': text(...TEN) }],
      ['Bo', { 'a.js': TEN.map((line) => `\t${line}\r\n`).join('') }],
    ]);
    repo.write({ 'a.js': null, 'lib/-ü "b".js': `${repo.read('a.js').replace('jjj', 'new')}` }).commit('Move', BO);
    expect((await blame(repo.root)).files).toEqual({ 'lib/-ü "b".js': 'AAAAAAAAAB' });
    expect(await rewrites(repo.root)).toEqual({ Ann: 1, Bo: 0 });
  });

  test("one's own changes and moved lines are not rewrites; a deleted file is", async () => {
    const repo = historyBy([
      [
        'Ann',
        { 'a.js': text(...TEN), 'gone.js': text('one', '-- two', '++ three'), 'package-lock.json': text('{', '}') },
      ],
      ['Ann', { 'a.js': text(...TEN.slice(1)) }],
      [
        'Bo',
        { 'a.js': text(...TEN.slice(3)), 'b.js': text(...TEN.slice(1, 3)), 'gone.js': null, 'package-lock.json': '{}' },
      ],
    ]);
    expect(await rewrites(repo.root)).toEqual({ Ann: 3, Bo: 0 });
  });

  test('lines keep their writers through a merge of one file, and are counted once', async () => {
    const repo = historyBy([['Ann', { 'a.js': text(...TEN) }]]);
    workOnBranch(repo, {
      branch: 'side',
      message: 'Top',
      files: { 'a.js': text('bo 1', 'bo 2', ...TEN.slice(1)) },
      ...BO,
    });
    repo.write({ 'a.js': text(...TEN.slice(0, 8), 'cy 1') }).commit('End', { author: 'Cy <c@example.test>' });
    repo.git('merge', '-q', '--no-edit', 'side');
    expect((await blame(repo.root)).files).toEqual({ 'a.js': 'BBAAAAAAAC' });
    repo.write({ 'a.js': text('bo 1', ...TEN.slice(1, 8)) }).commit('Cut', { author: 'Di <d@example.test>' });
    expect(await rewrites(repo.root)).toEqual({ Ann: 3, Bo: 1, Cy: 1, Di: 0 });
  });

  test('any series of edits gives the writers and rewrites that were made', async () => {
    const edit = fc.record({ by: fc.constantFrom('A', 'B', 'C'), at: fc.nat(12), cut: fc.nat(4), add: fc.nat(5) });
    const series = fc.asyncProperty(fc.array(edit, { minLength: 4, maxLength: 8 }), async (edits) => {
      const lines: string[] = [];
      const lost = Object.fromEntries(edits.map(({ by }) => [by, 0]));
      const commits = edits.map(({ by, at, cut, add }, step) => {
        const fresh = Array.from({ length: add }, (_, index) => `${by} ${step}.${index}`);
        for (const [writer] of lines.splice(at, cut, ...fresh)) if (writer !== by) lost[writer]++;
        return [by, { 'a.js': text(...lines) }];
      });
      const { root } = historyBy(commits);
      expect((await blame(root)).files['a.js']).toBe(lines.map(([writer]) => writer).join(''));
      expect(await rewrites(root)).toEqual(lost);
    });
    await fc.assert(series, { numRuns: 10 });
  });

  test.each([
    ['plainly', (hash) => `# Quotes\n${hash}\n`],
    ['on Windows, with a short hash', (hash) => `\ufeff${hash.slice(0, 9).toUpperCase()}  # Quotes\r\n\r\n`],
  ])('.git-blame-ignore-revs is honoured when saved %s', async (_, saved) => {
    const repo = historyBy([
      ['Ann', { 'a.js': text(...TEN) }],
      ['Bo', { 'a.js': text(...TEN).replaceAll("'", '"') }],
    ]);
    expect((await blame(repo.root)).files['a.js']).toBe('BBBBBBBBBB');
    repo.write({ '.git-blame-ignore-revs': saved(repo.git('rev-parse', 'HEAD')) });
    expect(await blame(repo.root)).toMatchObject({ files: { 'a.js': 'AAAAAAAAAA' }, warnings: [] });
    repo.write({ 'a.js': repo.read('a.js').replace('jjj', 'new') }).commit('Change', BO);
    expect(await rewrites(repo.root)).toEqual({ Ann: 1, Bo: 0 });
  });

  test('a bad line in that file is named, and a setting that points at no file does no harm', async () => {
    const repo = historyBy([['Ann', { 'a.js': 'x\n' }]]).write({ '.git-blame-ignore-revs': '\nnonsense\n' });
    repo.git('config', 'blame.ignoreRevsFile', 'missing');
    expect(await blame(repo.root)).toMatchObject({
      files: { 'a.js': 'A' },
      warnings: [expect.stringContaining('line 2')],
    });
  });

  test('uncommitted lines belong to nobody, and shift no other line', async () => {
    const repo = historyBy([
      ['Ann', { 'app/a.js': text('a') }],
      ['Bo', { 'app/a.js': text('a', 'b') }],
      ['Bo', { 'app/a.js': text('A', 'b') }],
    ]);
    repo.write({ 'app/a.js': text('new', 'A', 'b'), 'app/new.js': text('x') });
    expect((await blame(repo.path('app'))).files).toEqual({ 'a.js': '?BB', 'new.js': '?' });
    expect(await rewrites(repo.path('app'))).toEqual({ Ann: 1, Bo: 0 });
  });

  test('the cache spares files whose history is the same, follows .mailmap, and survives damage', async () => {
    const repo = historyBy([['Ann', { 'a.js': text('a'), 'b.js': text('b') }]]);
    expect([(await blame(repo.root)).blamed, (await blame(repo.root)).blamed]).toEqual([2, 0]);
    repo.write({ 'b.js': text('changed') }).commit('Change', BO);
    repo.write({ 'b.js': text('b') }).commit('Change back', BO);
    expect(await blame(repo.root)).toMatchObject({ files: { 'a.js': 'A', 'b.js': 'B' }, blamed: 1 });
    expect((await blame(repo.write({ '.mailmap': 'Zed <Ann@example.test>\n' }).root)).files['a.js']).toBe('Z');
    const cache = cacheDir(repo.root, 'blame');
    for (const name of readdirSync(cache)) writeFileSync(join(cache, name), '{');
    expect((await blame(repo.root)).files).toMatchObject({ 'a.js': 'Z', 'b.js': 'B' });
  });

  test('a long history agrees with plain git blame, and the repository is not written to', async () => {
    const repo = makeRepo();
    const contents = Array.from({ length: 32 }, () => []);
    const stream = Array.from({ length: 220 }, (_, step) => {
      const lines = contents[step % 32];
      lines.splice(step % 3, step % 2, `line ${step}`, `more ${step}`);
      const body = text(...lines);
      return `commit refs/heads/main\ncommitter ${'ABC'[step % 3]} <${step % 3}@example.test> ${1e9 + step} +0000\ndata 0\nM 644 inline f${step % 32}.js\ndata ${body.length}\n${body}\n`;
    });
    execFileSync('git', ['fast-import', '--quiet'], { cwd: repo.root, input: stream.join('') });
    repo.git('reset', '-q', '--hard');
    const before = readdirSync(repo.root, { recursive: true });
    const plain = (path) =>
      [...repo.git('blame', '--line-porcelain', path).matchAll(/^author (.)/gm)].map(([, name]) => name).join('');
    expect((await blame(repo.root)).files).toEqual(
      Object.fromEntries(contents.map((_, n) => [`f${n}.js`, plain(`f${n}.js`)])),
    );
    expect(readdirSync(repo.root, { recursive: true })).toEqual(before);
  });

  test('a partial clone is refused with the cure, and nothing is downloaded', async () => {
    const origin = historyBy([
      ['Ann', { 'a.js': text('a') }],
      ['Bo', { 'a.js': text('a', 'b') }],
    ]);
    origin.git('config', 'uploadpack.allowFilter', 'true');
    origin.git('clone', '-q', '--filter=blob:none', `file://${origin.root}`, 'copy');
    rmSync(origin.path('.git'), { recursive: true });
    await expect(blame(origin.path('copy'))).rejects.toThrow(/partial clone.*without --filter/);
  });
});

test('findings go to whoever wrote their line', async () => {
  const { repo } = buildAgentHistory();
  const findings = [
    { id: 'F1', kind: 'bug', file: 'src/format.js', line: 2 },
    { id: 'F2', kind: 'ghost_code', file: 'src/legacy.js', line: 1 },
    { id: 'F3', kind: 'smell', file: 'package.json', line: 1 },
  ];
  expect(await whoWrote(repo.root, findings, WORK)).toEqual(['Unicorn Developer 1', 'Unicorn Developer 2', undefined]);
  expect(await contributorFacts(repo.root, findings, WORK)).toMatchObject({
    contributors: [
      {
        surviving_lines: 65,
        main_files: ['src/store.js', 'src/main.js', 'src/format.js'],
        finding_ids: ['F1'],
        ghost_code_introduced: false,
      },
      { surviving_lines: 55, commit_count: 1, file_count: 2, finding_ids: ['F2'], ghost_code_introduced: true },
      { surviving_lines: 10, phase: 'test', finding_ids: [] },
    ],
    unattributed_finding_ids: ['F3'],
  });
});
