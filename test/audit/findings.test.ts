// What recordFindings and judgeFinding accept and refuse.
import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Folder, makeRepo } from '../support/scratch.ts';
import { audited, BUG, begin, FALSE_UNUSED, GHOST, INJECTION, NOT_BUILT, SHOP, shop } from './shop.ts';
import { inProcess } from './support.ts';

/** For each claim, its status or why it was rejected. */
async function outcomes(findings: unknown[], repo = shop()) {
  const { call } = await begin('', repo);
  const { accepted, rejected } = await call('recordFindings', { findings });
  return [...accepted, ...rejected].sort((a, b) => a.index - b.index).map(({ status, reason }) => status ?? reason);
}
const saying = (text: string) => expect.stringContaining(text);

describe('citations', () => {
  test('each false one is refused with what is really there, and the true one is kept', async () => {
    expect(
      await outcomes([
        { ...BUG, file: 'src/tax.js', quote: 'tax * 2' },
        { ...BUG, line: 900, quote: 'tax * 2' },
        { ...BUG, line: 1, quote: 'const MASK = 0x00' },
        { ...BUG, line: 13 },
        { ...BUG, file: 'src/cli.js', line: 2 },
        { ...BUG, line: 12, quote: '}' },
        { ...BUG, quote: undefined },
        'It is bad.',
        BUG,
      ]),
    ).toEqual([
      'There is no file src/tax.js.',
      'src/basket.js has 16 lines, so there is no line 900.',
      saying('Line 1 reads: "const MASK = 0xFF;"'),
      'The quote is at line 10 of src/basket.js, not at line 13.',
      saying('The quote is at src/basket.js:10.'),
      saying('too short'),
      saying('Every finding needs `file`, `line` and `quote`'),
      saying('expected object'),
      'quote_checked',
    ]);
  });

  test('nothing outside the project can be cited, through a link either', async () => {
    const other = new Folder().write({ 'a.js': 'const private_text = 1;' });
    const repo = shop();
    symlinkSync(other.path('a.js'), repo.path('link.js'));
    const claims = [other.path('a.js'), 'link.js', '.git/config'].map((file) => ({ ...BUG, file, line: 1 }));
    expect(await outcomes(claims, repo)).toEqual(claims.map(({ file }) => `${file} is outside the audited project.`));
  });

  test('files in other encodings, and paths however they are spelled', async () => {
    const text = 'let a;\r\nconst café = 1;\r\n';
    const repo = shop({
      'bom.js': `\ufeff${text}`,
      'wide.js': Buffer.from(`\ufeff${text}`, 'utf16le'),
      'plain.js': text,
    });
    const files = ['./bom.js', repo.path('wide.js'), 'src\\..\\plain.js'];
    const claims = files.map((file) => ({ ...BUG, file, line: 2, quote: 'const café = 1;' }));
    expect(await outcomes(claims, repo)).toEqual(files.map(() => 'quote_checked'));
  });
});

describe('"unused"', () => {
  test('a caller refutes it, whatever kind it is filed under', async () => {
    const refusal = saying('parse is not unused. It is used at:\nsrc/cli.js');
    const claims = [
      FALSE_UNUSED,
      { ...FALSE_UNUSED, symbol: undefined },
      { ...FALSE_UNUSED, symbol: undefined, description: 'Dead code.' },
      { ...FALSE_UNUSED, symbol: undefined, description: 'Left over from an earlier design; remove it.' },
      { ...FALSE_UNUSED, symbol: undefined, kind: 'smell' },
      { ...FALSE_UNUSED, symbol: undefined, kind: 'smell', description: 'This function is never called.' },
      { ...FALSE_UNUSED, description: '`parse` is never called, and has an unused parameter.' },
    ];
    expect(await outcomes(claims)).toEqual(claims.map(() => refusal));
  });

  test('mentions in docs and tests do not count, and are attached', async () => {
    const { report } = await audited([GHOST]);
    expect(report.findings[0].status).toBe('confirmed');
    expect(new Set(report.findings[0].mentions.map(({ file }) => file))).toEqual(
      new Set(['README.md', 'test/basket.test.js']),
    );
  });

  test('a file is an orphan only if nothing leads to it', async () => {
    const orphan = { ...GHOST, symbol: undefined, line: 1, description: 'This file is never imported.' };
    expect(
      await outcomes([
        { ...orphan, file: 'src/old.js', quote: 'export const rate' },
        { ...orphan, quote: 'const MASK' },
      ]),
    ).toEqual(['confirmed', saying('src/cli.js → src/basket.js')]);
  });

  test('a claim that names nothing to search for is refused', async () => {
    const repo = shop({ 'a.rb': 'def spare; end\n' });
    const vague = { ...GHOST, symbol: undefined, description: 'Nothing uses this.' };
    const claims = [
      { ...vague, line: 10, quote: 'sum += item.price' },
      { ...vague, line: 3, quote: 'function parse', symbol: 'parser' },
      { ...vague, file: 'a.rb', line: 1, quote: 'def spare' },
      { ...vague, file: 'a.rb', line: 1, quote: 'def spare', symbol: 'invented' },
    ];
    expect(await outcomes(claims, repo)).toEqual([
      saying('src/basket.js:10 declares nothing'),
      saying('parser is not a declaration'),
      saying('give `symbol`'),
      saying('does not hold invented'),
    ]);
  });

  test('dead code inside a live function needs no search', async () => {
    const claim = { ...FALSE_UNUSED, description: 'The parameter `text` is never used.' };
    expect(await outcomes([claim])).toEqual(['quote_checked']);
  });

  test.each([
    ['a lookup by string', { 'src/cli.js': "import * as all from './basket.js';\nall['legacyTotal']([]);" }, 'unused'],
    ["a library's public API", { 'package.json': '{"name":"shop","exports":"./src/basket.js"}' }, 'unused'],
    ['a syntax error', { 'src/basket.js': `${SHOP['src/basket.js']}\nfunction (( {` }, 'did not parse cleanly'],
  ])('%s stands in its way', async (_name, changes, reason) => {
    expect(await outcomes([GHOST], shop(changes))).toEqual([saying(reason)]);
  });

  test('a decorated function is in use', async () => {
    const repo = shop({
      'app.py':
        "from web import app\n\n@app.get('/')\ndef home():\n    return 1\n\nif __name__ == '__main__':\n    app.run()\n",
    });
    const claim = { ...GHOST, file: 'app.py', line: 4, quote: 'def home():', symbol: 'home' };
    expect(await outcomes([claim], repo)).toEqual([saying('home cannot be called unused')]);
  });

  test('in a language that is not parsed, the text is searched and nothing is confirmed', async () => {
    const repo = shop({ 'a.rb': 'def used; end\ndef spare; end\n', 'b.rb': 'used\n' });
    const claims = ['used', 'spare'].map((symbol, at) => ({
      ...GHOST,
      file: 'a.rb',
      line: at + 1,
      quote: `def ${symbol}`,
      symbol,
    }));
    expect(await outcomes(claims, repo)).toEqual([saying('b.rb:1'), 'quote_checked']);
  });
});

describe('the spec', () => {
  test('a violation quotes both sides truly', async () => {
    const spec = { file: 'README.md', line: 5, quote: 'charged once for each unit' };
    const drift = { ...BUG, kind: 'spec_drift' };
    expect(
      await outcomes([
        drift,
        { ...drift, spec: { ...spec, quote: 'charged twice' } },
        { ...drift, ...spec, spec },
        { ...BUG, dimension: 'completeness', description: 'Discounts are not implemented.', absent: ['discount'] },
        { ...drift, spec },
      ]),
    ).toEqual([
      saying('needs `spec`'),
      saying('In `spec`: The quote is not in README.md'),
      saying('quotes the code'),
      saying('never specified'),
      'quote_checked',
    ]);
  });

  test('without `absent`, the names in the promise are searched for', async () => {
    const { absent: _, ...plain } = NOT_BUILT;
    const wholeLine = { ...plain, line: 3, quote: 'Prices a basket: `shop total 2x3`.' };
    expect(await outcomes([plain, wholeLine])).toEqual(['quote_checked', saying('Add `absent`')]);
    expect(await outcomes([plain], shop({ 'src/old.js': 'export const exportCsv = 1;\n' }))).toEqual([
      saying('may be built after all'),
    ]);
  });

  test('"not implemented" is searched for in files that nobody read, and the report says how many were', async () => {
    const parts = Array.from({ length: 295 }, (_, index) => `lib/m${index}.py`);
    const repo = shop({
      ...Object.fromEntries(parts.map((file) => [file, 'x = 1\n'])),
      'z/last.py': 'def export_csv():\n    pass\n',
    });
    const steps = {
      async 2(call) {
        const filesRead = parts.slice(0, 120).map((file) => ({ file, purpose: 'A part.' }));
        const vague = { ...NOT_BUILT, absent: undefined };
        const { rejected } = await call('recordFindings', { filesRead, findings: [NOT_BUILT, vague] });
        expect(rejected.map(({ reason }) => reason)).toEqual([saying('z/last.py:1'), saying('z/last.py:1')]);
        await call('recordFindings', { findings: [{ ...NOT_BUILT, examined: ['z/last.py'] }] });
      },
    };
    const { report, read } = await audited([], { repo, typed: '--mini', steps });
    expect(read('md')).toContain('120 of 300 source files');
    expect(report.findings).toMatchObject([{ dimension: 'completeness', checks: [saying('found only in z/last.py')] }]);
  });
});

test('a repeat is merged at the graver severity, and another fault on the same line is not', async () => {
  const again = { ...BUG, severity: 'critical', description: 'Two of an item cost the same: count ignored.' };
  const other = { ...BUG, description: 'Floating point addition drifts by a cent.' };
  const { report } = await audited([BUG, again, other]);
  expect(report.findings.map(({ id, severity }) => `${id} ${severity}`)).toEqual(['F1 critical', 'F2 major']);
  expect(report.verification.findings_merged).toBe(1);
});

test('readers that report at the same moment lose nothing', async () => {
  const { call } = await begin();
  await Promise.all([BUG, INJECTION, GHOST, NOT_BUILT].map((each) => call('recordFindings', { findings: [each] })));
  expect((await call('auditStatus', { findingsFrom: 0 })).facts.findings).toHaveLength(4);
});

test('a report never repeats the credential that it reports', async () => {
  const secret = 'hT4q9Zx2Lm7Vb1Nc';
  const repo = shop({ 'src/keys.js': `export const password = '${secret}';\nexport const user = 'shop';\n` });
  const findings = [
    {
      ...INJECTION,
      file: 'src/keys.js',
      line: 1,
      quote: `password = '${secret}'`,
      description: `${secret} is committed.`,
    },
    { ...BUG, file: 'src/keys.js', line: 2, quote: "user = 'shop'" },
  ];
  const steps = {
    8: () => ({
      summary: `The password ${secret} is public.`,
      recommendations: [{ description: `Rotate ${secret}.`, scope: 'project' }],
    }),
  };
  const { read, call, last } = await audited(findings, { repo, steps });
  expect(read('json') + read('md') + last.final_message).not.toContain(secret);
  expect(await call('verifyReport')).toMatchObject({ ok: true, quoted: 2 });
});

test('a quote that moves during the audit is followed, and one that goes takes its finding along', async () => {
  const repo = shop();
  const edit = () => {
    repo.write({ 'src/basket.js': `\n\n${SHOP['src/basket.js'].replace('legacyTotal', 'count')}` });
    return { assessment: 'Fine.' };
  };
  const write = () => ({
    summary: 'Fine.',
    recommendations: [{ description: 'Mend.', scope: 'project', finding_ids: ['F1', 'F2'] }],
  });
  const { report } = await audited([BUG, GHOST], { repo, steps: { 3: edit, 8: write } });
  expect(report.recommendations[0].finding_ids).toEqual(['F1']);
  expect(report.findings).toMatchObject([{ id: 'F1', line: 12 }]);
  expect(report.verification.notes).toEqual([saying('F2 (src/basket.js:14) was left out')]);
});

describe('the sceptic', () => {
  const upheld = {
    findingId: 'F1',
    verdict: 'upheld',
    reason: 'Traced it.',
    evidence: { file: INJECTION.file, line: 6, quote: INJECTION.quote },
  };

  test("only a sceptic's verdict confirms", async () => {
    const { call, repo } = await begin();
    await call('recordFindings', { findings: [INJECTION] });
    expect((await call('judgeFinding', upheld)).status).toBe('quote_checked');
    expect((await inProcess(repo.root, { agentType: 'stoa:sceptic' })('judgeFinding', upheld)).status).toBe(
      'confirmed',
    );
  });

  test('a refutation needs a true quote, and the claim cannot come back', async () => {
    const { call } = await begin();
    await call('recordFindings', { findings: [INJECTION] });
    const refuted = { ...upheld, verdict: 'refuted', evidence: undefined };
    const evidence = { file: 'src/cli.js', line: 4, quote: 'process.argv' };
    await expect(call('judgeFinding', refuted)).rejects.toThrow('needs proof too');
    await expect(call('judgeFinding', { ...refuted, evidence: { ...evidence, quote: 'escape(x)' } })).rejects.toThrow(
      'not in',
    );
    expect(await call('judgeFinding', { ...refuted, evidence })).toMatchObject({ status: 'refuted', awaiting: [] });
    expect((await call('recordFindings', { findings: [INJECTION] })).rejected[0].reason).toContain('was refuted');
  });

  test('a finding can be made less grave, and a repeat does not raise it again', async () => {
    const { call } = await begin();
    await call('recordFindings', { findings: [INJECTION] });
    await call('judgeFinding', { ...upheld, severity: 'major' });
    await call('recordFindings', { findings: [INJECTION] });
    expect((await call('auditStatus', { findingId: 'F1' })).facts.finding.severity).toBe('major');
  });
});

test('in one folder of a repository, what the rest of it uses is not unused', async () => {
  const repo = makeRepo({
    'app.js': "import { far } from './kit/extra.js';\nfar();\n",
    'kit/index.js': 'export const near = 1;\n',
    'kit/extra.js': 'export function far() {}\nexport function idle() {}\n',
    'NOTES.md': 'kit has idle\n',
  });
  const call = inProcess(repo.root);
  const { warnings, guidance } = await call('startAudit', { arguments: 'kit' });
  expect([warnings, guidance]).toEqual([[saying('the folder kit of a larger')], saying('docs of its repository')]);
  await call('completePhase', { phase: 1, conclusion: { entryPoints: ['index.js'] } });
  const ghost = { file: 'extra.js', kind: 'ghost_code', severity: 'minor', description: 'Nothing calls it.' };
  const { accepted, rejected } = await call('recordFindings', {
    findings: [
      { ...ghost, line: 1, quote: 'export function far()', symbol: 'far' },
      { ...ghost, line: 1, quote: 'export function far()', description: 'This file is never imported.' },
      { ...ghost, line: 2, quote: 'export function idle()', symbol: 'idle' },
    ],
  });
  expect(rejected.map(({ reason }) => reason)).toEqual([saying('named in app.js'), saying('named in app.js')]);
  expect(accepted).toMatchObject([{ index: 2, status: 'confirmed' }]);
});
