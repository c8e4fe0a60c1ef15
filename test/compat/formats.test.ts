// Each test opens what a release of stoa left on disk, and goes on with the work.
import { readdirSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { readSettings as readArcSettings } from '../../mcp-server/src/arc/settings.ts';
import { loadPrices } from '../../mcp-server/src/client/prices.ts';
import { TranscriptCache } from '../../mcp-server/src/client/transcript/cache.ts';
import { readCodeSettings } from '../../mcp-server/src/code/settings.ts';
import { readSettings as readLearnSettings } from '../../mcp-server/src/learn/model/settings.ts';
import { DiskCache } from '../../mcp-server/src/platform/cache.ts';
import { cacheDir } from '../../mcp-server/src/platform/store.ts';
import { readRefineConfig } from '../../mcp-server/src/refine/config.ts';
import { FIXED_BASKET } from '../audit/shop.ts';
import { driveTo } from '../audit/support.ts';
import { finish, marksOf, noteFor } from '../learn/project.ts';
import { charged, rowsIn } from '../looper/parent.ts';
import { LOG, STATE } from '../refine/project.ts';
import { exec, heldWith, hook } from '../support/product.ts';
import { Folder } from '../support/scratch.ts';
import { translated } from '../translate/docs-folder.ts';
import { commandIn } from '../unattended/project.ts';
import { Machine, samplesOf } from './sample.ts';
import { submitNext } from './scenes.ts';

const idOf = async (call, skill: string) =>
  (await call('readFailureState')).workflows.find((each) => each.skill === skill).id;
const files = (findings) => findings.map(({ file, line }) => `${file}:${line}`);

describe.each(samplesOf('refine'))('refine loops of %s', (_release, sample) => {
  test('the unfinished one holds its session, and ends in another with its log whole', async () => {
    const machine = Machine.open(sample);
    const { repo } = machine;
    expect(heldWith(await hook(repo.root, 'Stop', { session_id: 'first' }))).toContain('clear the faults');
    const call = machine.session('second');
    const resumed = await call('resumeWorkflow', { id: await idOf(call, 'refine-loop') });
    expect(resumed).toMatchObject({ story: 'clear the faults', phase_name: 'Iteration 2' });
    expect(await call('restoreIteration', { iteration: 0 })).toMatchObject({ changedCount: 1 });
    expect(repo.read('faults.txt')).toBe('5\n');

    const log = repo.read(LOG);
    repo.write({ 'faults.txt': '0\n' });
    const verdicts = [{ id: 'c2', met: true, evidence: 'faults.txt:1 "0"' }];
    expect(await call('recordIteration', { action: 'Left none.', verdicts })).toMatchObject({ directive: 'review' });
    expect(await call('recordReview', { verdicts }, { agentType: 'stoa:reviewer' })).toMatchObject({
      status: 'met',
      iteration: 2,
      criteria: [{ met: true, value: 0 }, { met: true }],
    });
    expect(repo.read(LOG).slice(0, log.length)).toBe(log);
    expect(repo.read(LOG).slice(log.length)).toMatch(/^2\t2\t2\t.*\tLeft none\.\t.*\n$/);
    expect(repo.has(STATE)).toBe(false);
  });

  test('the finished one gives its report and its snapshots', async () => {
    const machine = Machine.open(sample);
    const store = new Folder(machine.repo.path('.git/stoa/workflows'));
    const loopId = readdirSync(store.root).find((id) => store.has(`${id}/closing-report.md`));
    const call = machine.session('first');
    await call('clearFailureState', { id: await idOf(call, 'refine-loop') });
    expect(await machine.stoa('refine', 'status', '--id', loopId)).toMatch(/thin the faults/);
    expect(await call('restoreIteration', { loopId })).toMatchObject({ iteration: 1 });
    expect(machine.repo.read('faults.txt')).toBe('6\n');
  });

  test("another skill's state file is taken over and written again", async () => {
    const call = Machine.open(sample).session('second');
    await call('resumeWorkflow', { id: await idOf(call, 'release') });
    await call('writeFailureState', { skill: 'release', phase: 3 });
    expect(await call('readFailureState')).toMatchObject({
      state: { phase: '3', story: 'Ship it', next_action: 'Push the tag' },
      context: '## Context\nThe notes are written.',
    });
  });

  test('every setting keeps its meaning', () => {
    const { repo } = Machine.open(sample);
    const { prices, ...sections } = JSON.parse(repo.read('.stoa.json'));
    expect({
      refine: readRefineConfig(repo.root),
      arc: readArcSettings(repo.root),
      code: readCodeSettings(repo.root),
      learn: readLearnSettings(repo.root),
    }).toMatchObject(sections);
    expect(loadPrices(repo.root)('gateway')).toMatchObject(prices.gateway);
  });

  test('a store of a later format is refused, and left as it is', async () => {
    const machine = Machine.open(sample);
    const later = '{"version": 999}';
    machine.repo.write({ '.git/stoa/format.json': later });
    await expect(machine.session('first')('recordIteration', { action: 'On.' })).rejects.toThrow(/999.*Update stoa/);
    expect(machine.repo.read('.git/stoa/format.json')).toBe(later);
  });
});

test.each(samplesOf('optimise'))(
  'an optimising loop of %s keeps its attempts, and ends on its best',
  async (_, sample) => {
    const machine = Machine.open(sample);
    const call = machine.session('first');
    machine.repo.write({ 'work.cjs': "module.exports = 'ab'.repeat(7);\n" });
    const { objective, report } = await call('recordIteration', { action: 'Repeat it 7 times.' });
    expect(objective).toMatchObject({ baseline: 18, best: 12, value: 14, decision: 'discarded' });
    expect(report).toContain('1 kept, 2 discarded');
    expect(machine.repo.read('work.cjs')).toContain('repeat(6)');
  },
);

test.each(samplesOf('reproduction'))('an audit of %s keeps its permit and its dismissal', async (_, sample) => {
  const machine = Machine.open(sample);
  expect(await machine.stoa('audit', 'gate', '--fail-on', 'critical')).toContain('1 dismissed');
  machine.repo.write(FIXED_BASKET);
  expect(await machine.stoa('audit', 'reproduce', 'F1')).toContain('F1');
  expect(await machine.session()('startAudit', { arguments: '' })).toMatchObject({ carried: { findings: 2 } });
});

describe.each(samplesOf('audit'))('audits of %s', (_release, sample) => {
  test('a report is verified, rendered, and compared with the archived one', async () => {
    const machine = Machine.open(sample);
    const call = machine.session();
    expect(await call('verifyReport')).toMatchObject({ ok: true, quoted: 2, ghost_claims: 1 });
    expect(await machine.stoa('audit', 'render')).toContain('two of an item cost the same as one');
    const compared = await call('compareAudits');
    expect([compared.new, compared.fixed, compared.not_rechecked, compared.standing].map(files)).toEqual([
      ['src/basket.js:14'],
      [],
      ['src/cli.js:6'],
      ['src/basket.js:10'],
    ]);
  });

  test('the one under way ends with its findings, its progress file and its entry in the index', async () => {
    const machine = Machine.open(sample);
    const { repo } = machine;
    const call = machine.session('second');
    const { id, phase_name } = await call('resumeWorkflow');
    expect(phase_name).toBe('Scoring');
    const { reports } = await driveTo(call, null);
    const { issues } = JSON.parse(repo.read(reports.json.slice(repo.root.length)));
    expect([issues.critical, issues.ghost_code].map(files)).toEqual([['src/cli.js:6'], ['src/basket.js:14']]);
    const progress = rowsIn(repo, 'epictetus_progress', `.git/stoa/workflows/${id}`);
    expect(progress.map(({ phase }) => phase)).toEqual([1, 2, 2.5, 3, 4, 4.5, 5, 6, 7, 7.5, 7.7, 7.8, 8, 8.5]);
    expect(JSON.parse(repo.read('docs/audit-reports/audit-index.json')).at(-1)).toMatchObject({
      project_name: 'shop',
      critical_issue_count: 1,
      ghost_code_count: 1,
    });
  });
});

test.each(samplesOf('learn'))('a learn run of %s keeps its marks, claim and subset, and ends', async (_, sample) => {
  const machine = Machine.open(sample);
  const { repo } = machine;
  const call = machine.session('first');
  expect(await call('learnStatus')).toMatchObject({ accepted: 1, provisional: 1, open: 4, stale: 0, claimed: 1 });
  const { items, instructions } = await call('claimWork', { worker: 'w', limit: 9 });
  expect(items.map(({ source_path }) => source_path)).toEqual(['src/rate.ts']);
  expect(JSON.stringify(items)).toContain('It misses the limit.');
  expect(instructions).toMatch(/for context.*src\/zone\.ts/);
  repo.write({ [items[0].target_artifact]: noteFor(items[0]) });
  expect(await call('submitWork', { worker: 'w', sourceId: items[0].source_id })).toMatchObject({ mark: '[_]' });
  // The old claim runs out.
  vi.setSystemTime(Date.now() + 30 * 60_000);
  expect(await finish(repo, call)).toEqual(['src/tax.ts', 'src/', './']);
  expect(await call('nextLearnRound')).toMatchObject({ directive: 'stop' });
  expect(await call('learnStatus')).toMatchObject({ complete: true, accepted: 6 });
  expect(await machine.stoa('learn', 'site', '--out', 'web')).toContain('0 stale, 0 open');
  expect(repo.read('web/index.html')).toContain('<h2>Parts of');
  expect(repo.has(STATE)).toBe(false);
});

test.each(samplesOf('learn'))('a learn run of %s goes on in a clone, which has no store', async (_, sample) => {
  const machine = Machine.open(sample);
  machine.repo.write({ '.git/stoa': null, [STATE]: null });
  const call = machine.session();
  expect(await call('refreshManifest')).toMatchObject({ files: 4, changed: { count: 0 }, edited: { count: 0 } });
  expect(await finish(machine.repo, call)).toEqual(['src/rate.ts', 'src/tax.ts', 'src/', './']);
  expect(await call('learnStatus')).toMatchObject({ complete: true });
});

test.each(samplesOf('transform'))('a transform of %s keeps its contract, results and permit', async (_, sample) => {
  const machine = Machine.open(sample);
  const { repo } = machine;
  const call = machine.session();
  const results = repo.read('Docs/learn/command_results.json');
  expect(await finish(repo, call)).toEqual([]);
  expect(await call('learnStatus')).toMatchObject({ complete: true, accepted: 3, problems: [] });
  expect(repo.read('Docs/learn/command_results.json')).toBe(results);
  expect(repo.read('Docs/learn/traceability_index.tsv')).toMatch(/to_unicode\t.*dropped\tJavaScript strings/);
  expect(await machine.stoa('learn', 'verify')).toContain('git grep');
});

test.each(samplesOf('translate'))('a translation of %s keeps its glossary, ledger and sections', async (_, sample) => {
  const machine = Machine.open(sample);
  const { repo } = machine;
  const call = machine.session();
  expect(await call('learnStatus')).toMatchObject({ accepted: 1, open: 1, stale: 0 });
  repo.write({
    'docs/guide.md': repo.read('docs/guide.md').replace('port is the only option', 'host is an option too'),
  });
  await call('refreshManifest');
  const translate = ({ source_path, target_artifact, brief }) => ({
    [target_artifact]: translated(repo.read(source_path), brief).replace('lit d’abord', 'lit en premier'),
  });
  await submitNext(machine, call, translate);
  // The unchanged section is put back as it was accepted.
  expect(repo.read('fr/guide.md')).toMatch(/lit d’abord[\s\S]*<a id="setup">[\s\S]*L’hôte est aussi/);
  expect(JSON.stringify(await call('listReviews'))).toContain('Says installation');
  const [item] = (await call('claimWork', { worker: 'w' })).items;
  const submit = (name: string) => {
    repo.write({ 'fr/index.md': translate(item)['fr/index.md'].replace('Acme Translator', name) });
    return call('submitWork', { worker: 'w', sourceId: item.source_id });
  };
  expect((await submit('le traducteur')).problems).toMatchObject([{ kind: 'glossary' }]);
  expect((await submit('Acme Translator')).problems).toEqual([]);
  await finish(repo, call);
  expect(await call('learnStatus')).toMatchObject({ complete: true, accepted: 2 });
});

test.each(samplesOf('looper'))('a nested run of %s keeps its spending and its proposal', async (_, sample) => {
  const machine = Machine.open(sample);
  const { repo } = machine;
  const call = machine.session();
  await submitNext(machine, call);
  const bytes = ['cart', 'price'].map((name) => repo.read(`Docs/learn/files/src/${name}.ts_learn.md`).length);
  expect(charged(repo, 'diff_kib')).toBe((bytes[0] + bytes[1]) / 1024);
  expect(JSON.parse(await machine.stoa('learn', 'lease', '--json')).spent.diff_kib).toBe(charged(repo, 'diff_kib'));
  expect(new Set(rowsIn(repo, 'nested_run_ledger').map((row) => row.nested_run_id)).size).toBe(1);
  expect(await machine.stoa('learn', 'log')).toContain('The note misses the limit.');

  await machine.stoa('learn', 'adopt');
  const [{ change_id }] = rowsIn(repo, 'policy_changes');
  expect(await call('reviewPolicyChange', { change_id, verdict: 'accept' })).toMatchObject({ mark: '[x]' });
  expect(readLearnSettings(repo.root).models.standard).toBe('opus');
});

test.each(samplesOf('schedule'))(
  "a schedule of %s takes in a shard's work, ends and removes itself",
  async (_, sample) => {
    const { repo, home, crontab } = Machine.open(sample);
    const note = 'Docs/learn/files/src/price.ts_learn.md';
    const written = repo.read(note);
    // Its worker would now fail on this file, so only the shard's receipt can bring it in.
    const fired = await exec('/bin/sh', ['-c', commandIn(crontab.table())], '/', { env: { CRASH_ON: 'src/price.ts' } });
    expect(fired).toEqual({ code: 0, stdout: '', stderr: '' });
    expect(marksOf(repo)).toEqual({ 'src/cart.ts': '[x]', 'src/price.ts': '[x]', 'src/': '[x]', './': '[x]' });
    expect(repo.read(note)).toBe(written);
    expect(crontab.table()).toBe('');
    expect(readdirSync(home.path('.local/state/stoa/schedules'))).toEqual([]);
  },
);

test('a cache of another version is not believed', async () => {
  const project = new Folder().write({ transcript: '{}\n' });
  const folder = new Folder(cacheDir(project.root, 'sample'));
  const read = async (fresh: string) => {
    const values = new DiskCache<string>(project.root, 'sample');
    const value = values.get('key') ?? fresh;
    values.set('key', value);
    values.save();
    const digests = new TranscriptCache<string>(folder.path('digests.json'));
    const digest = await digests.get(project.path('transcript'), async () => fresh);
    digests.save();
    return [value, digest.value];
  };
  await read('old');
  expect(await read('new')).toEqual(['old', 'old']);
  for (const name of readdirSync(folder.root)) {
    folder.write({ [name]: folder.read(name).replace(/"(build|version)":\s*"/, '$&another ') });
  }
  expect(await read('new')).toEqual(['new', 'new']);
});
