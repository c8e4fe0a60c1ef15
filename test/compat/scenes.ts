// The work that each sample is left in the middle of. Only recording runs this.
import { BUG, GHOST, INJECTION, REPRODUCED, SHOP } from '../audit/shop.ts';
import { driveTo } from '../audit/support.ts';
import { moduleNamed, noteFor } from '../learn/project.ts';
import { ENVELOPE, LEASE, LOOPER } from '../looper/parent.ts';
import { lockOf, PACKAGE, portOf } from '../transform/port.ts';
import { translated } from '../translate/docs-folder.ts';
import { Machine } from './sample.ts';

const SETTINGS = {
  refine: { checkTimeoutSeconds: 120, maxLogMb: 8 },
  arc: { guard: true, type: 'DOCTRINAL', buckets: { META: ['plans/'] }, bookkeeping: ['PROGRESS.md'] },
  code: { entryPoints: ['count.cjs'] },
  learn: {
    workers: 2,
    claimMinutes: 45,
    escalateAfter: 3,
    parkAfter: 5,
    chunkKiB: 64,
    maxFileMiB: 4,
    models: {
      high_reasoning: 'a',
      standard: 'b',
      cheap_translation: 'c',
      uncommon_translation: 'd',
      custom: 'e',
      master: 'f',
    },
  },
  prices: { gateway: { input: 3, output: 15, cacheRead: 1, cacheWrite5m: 4, cacheWrite1h: 5, fastMultiplier: 2 } },
};

const modules = (...names: string[]) => Object.fromEntries(names.map((name) => [`src/${name}.ts`, moduleNamed(name)]));

/** Claims the next item, writes the files that `filesFor` gives, and submits it. Gives its id. */
export async function submitNext(
  { repo }: Machine,
  call,
  filesFor = (item) => ({ [item.target_artifact]: noteFor(item) }),
) {
  const [item] = (await call('claimWork', { worker: 'w', limit: 1 })).items;
  repo.write(filesFor(item));
  const { problems } = await call('submitWork', { worker: 'w', sourceId: item.source_id });
  if (problems.length > 0) throw new Error(`${item.source_path} was refused: ${JSON.stringify(problems)}`);
  return item.source_id;
}

export const SCENES = {
  /** A finished loop, an unfinished one, another skill's state file, and every setting. */
  async refine() {
    const machine = new Machine({
      '.stoa.json': `${JSON.stringify(SETTINGS, null, 2)}\n`,
      'count.cjs': "console.log(require('node:fs').readFileSync('faults.txt', 'utf8'));\n",
      'faults.txt': '9\n',
    });
    const call = machine.session('first');
    const iterate = (faults: number, input = {}) => {
      machine.repo.write({ 'faults.txt': `${faults}\n` });
      return call('recordIteration', { action: `Left ${faults} faults.`, ...input });
    };
    await call('startRefineLoop', { arguments: '"thin the faults" --until "metric: node count.cjs <= 6"' });
    for (const faults of [8, 6]) await iterate(faults);
    await call('startRefineLoop', {
      arguments: '"clear the faults" --until "metric: node count.cjs <= 0" --until "the count is a digit" --autonomous',
    });
    const verdicts = [{ id: 'c2', met: false, evidence: 'Not looked at yet.' }];
    for (const faults of [5, 2]) await iterate(faults, { verdicts });
    await machine.session('other')('writeFailureState', {
      skill: 'release',
      phase: 2,
      phase_name: 'Tag',
      story: 'Ship it',
      next_action: 'Push the tag',
      context: 'The notes are written.',
    });
    return machine;
  },

  /** A loop with an objective, after one kept attempt and one discarded. */
  async optimise() {
    const machine = new Machine({
      'size.cjs': "console.log(require('./work.cjs').length);\n",
      'work.cjs': "module.exports = 'ab'.repeat(9);\n",
    });
    const call = machine.session('first');
    await call('startRefineLoop', { arguments: '"shorten it" --minimize "node size.cjs" --max 2' });
    for (const times of [6, 8]) {
      machine.repo.write({ 'work.cjs': `module.exports = 'ab'.repeat(${times});\n` });
      await call('recordIteration', { action: `Repeat it ${times} times.` });
    }
    return machine;
  },

  /** An audit with a reproduced finding and a dismissed one. */
  async reproduction() {
    const machine = new Machine(SHOP);
    const call = machine.session();
    await call('startAudit', { arguments: '' });
    await call('recordFindings', { findings: [REPRODUCED, INJECTION] });
    await call('reproduceFindings', {}, { via: 'cli' });
    await driveTo(call, null);
    await machine.stoa('audit', 'dismiss', 'F2', '--reason', 'The input is trusted.');
    return machine;
  },

  /** Two audits of one day, so that the first is archived, and a third that has come to its scores. */
  async audit() {
    const machine = new Machine(SHOP);
    const call = machine.session('first');
    for (const [typed, findings, phase] of [
      ['--mini', [BUG, INJECTION], null],
      ['--fresh', [BUG, GHOST], null],
      ['--fresh', [GHOST, INJECTION], 6],
    ] as const) {
      await call('startAudit', { arguments: typed });
      await call('recordFindings', { findings });
      await driveTo(call, phase);
    }
    return machine;
  },

  /** A session's run on a decided subset: files accepted, submitted, rejected and claimed. */
  async learn() {
    const machine = new Machine(modules('cart', 'price', 'rate', 'tax', 'zone'));
    const call = machine.session('first');
    const files = ['cart', 'price', 'rate', 'tax'].map((name) => ({ source_path: `src/${name}.ts` }));
    await call('lockManifest', {
      subset: { query: 'totals', files: [...files, { source_path: 'src/zone.ts', decision: 'context_only' }] },
    });
    await call('nextLearnRound');
    await call('reviewWork', { sourceId: await submitNext(machine, call), accept: true });
    await submitNext(machine, call);
    const sourceId = await submitNext(machine, call);
    await call('claimWork', { worker: 'slow', limit: 1 });
    await call('reviewWork', { sourceId, accept: false, reason: 'It misses the limit.' });
    return machine;
  },

  /** A port whose command has run, with all but one source accepted. */
  async transform() {
    const machine = new Machine(PACKAGE);
    const call = machine.session();
    await call('lockManifest', lockOf({ commands: ['git grep --untracked -q splitEvenly ts'] }));
    const ids = [];
    while (ids.length < 3) ids.push(await submitNext(machine, call, (item) => portOf(item.source_path)));
    for (const sourceId of ids.slice(0, 2)) await call('reviewWork', { sourceId, accept: true });
    return machine;
  },

  /** One page accepted under a glossary, with a ledger row, and one open. */
  async translate() {
    const machine = new Machine({
      'docs/guide.md': '# Guide\n\nThe server reads every file first.\n\n## Setup\n\nThe port is the only option.\n',
      'docs/index.md': '# Welcome\n\nOpen Acme Translator, then see [the setup](guide.md#setup).\n',
      'terms.tsv': 'term\ttranslation\nAcme Translator\t\nserver\tserveur\n',
    });
    const call = machine.session();
    const contract = { sourceRoot: 'docs', outputRoot: 'fr', glossary: 'terms.tsv' };
    await call('lockManifest', { mode: 'translate', scope: ['docs/**'], targetLanguage: 'fr', contract });
    const sourceId = await submitNext(machine, call, (item) => ({
      [item.target_artifact]: translated(machine.repo.read(item.source_path), item.brief),
      [`docs/learn/translation/changes/${item.source_path}.tsv`]:
        'source_path\tsection\tkind\tchange\treason\ndocs/guide.md\tSetup\tmeaning\tSays installation\tIt is the usual word\n',
    }));
    await call('reviewWork', { sourceId, accept: true });
    return machine;
  },

  /** A nested run with one submission, a log entry and a proposed change of policy. */
  async looper() {
    const machine = new Machine({
      ...modules('cart', 'price'),
      [`${LOOPER}/leases.json`]: JSON.stringify([
        { ...LEASE, max_wall_clock_minutes: 1e9, expires_at: '2200-01-01T00:00:00Z' },
      ]),
      [`${LOOPER}/resource_envelopes.json`]: JSON.stringify([ENVELOPE]),
    });
    const call = machine.session();
    await call('lockManifest', { scope: ['src/**'], parentLease: 'LEASE-1' });
    await submitNext(machine, call);
    const { log_id } = await call('recordLooperLog', {
      grain: 'micro',
      target_object: { kind: 'source', ref: 'src/cart.ts', desired_movement: 'An accepted note.' },
      instrument_object: { kind: 'route', ref: 'standard', intended_role: 'Write it.', observed_effect: 'wasted' },
      target_feedback: 'The note misses the limit.',
      instrument_feedback: 'The model is too weak.',
      outcome: 'Rejected.',
    });
    await call('proposePolicyChange', {
      log_refs: [log_id],
      setting: 'models.standard',
      value: 'opus',
      evidence: ['src/cart.ts:2-4'],
      roi: { benefit: 3, cost: 2, unit: 'dollars a run' },
      pareto_gate: { improves: ['acceptance'], must_not_worsen: ['coverage'], measured_by: ['attempts'] },
      rollback: 'Attempts do not fall.',
    });
    return machine;
  },

  /** A run in the crontab, after one tick that finished and one shard's work on a file added since. */
  async schedule() {
    const machine = new Machine(modules('cart'));
    const runner = `--runner=${machine.runner}`;
    await machine.stoa('learn', 'init', 'src/**');
    await machine.stoa('learn', 'work', runner);
    machine.repo.write(modules('price'));
    await machine.stoa('learn', 'refresh');
    await machine.stoa('learn', 'work', '--shard=1/1', runner);
    await machine.stoa('learn', 'schedule', '--every=1h', '--workers=1', '--total-budget=600min', runner);
    return machine;
  },
};
