import { describe, expect, test } from 'vitest';
import { moduleNamed, SOURCES, submitReady } from '../learn/project.ts';
import { connect, stoa } from '../support/product.ts';
import { makeRepo } from '../support/scratch.ts';
import { looped, rowsIn } from './parent.ts';

const BASE = 'Docs/learn';

const LOG = {
  grain: 'micro',
  target_object: { kind: 'artifact', ref: 'src/cart.ts', desired_movement: 'an accepted note' },
  instrument_object: { kind: 'route', ref: 'standard', intended_role: 'write the note', observed_effect: 'wasted' },
  target_feedback: 'The note misses the limit.',
  instrument_feedback: 'The model was too weak,\n"twice".',
  outcome: 'Rejected.',
};

test('with no looper, choices and friction are recorded beside the manifest', async () => {
  const large = Array.from({ length: 4 }, (_, at) => moduleNamed(`price${at}`)).join('');
  const repo = makeRepo({ ...SOURCES, 'src/large.ts': large, '.stoa.json': '{"learn":{"chunkKiB":1,"parkAfter":3}}' });
  const { call } = await connect(repo.root);
  const files = ['src/large.ts', 'src/tax/rate.ts', 'src/tax/zone.ts'].map((source_path) => ({ source_path }));
  await call('lockManifest', { subset: { query: 'cart', files } });
  for (let attempt = 0; attempt < 3; attempt++) {
    await submitReady(repo, call);
    await call('reviewWork', { sourceId: 'src/tax/rate.ts', accept: false, reason: 'It invents a rounding rule.' });
  }
  repo.write({ [`${BASE}/files/src/tax/zone.ts_learn.md`]: null });
  await call('refreshManifest');

  const [estimates, routes] = [rowsIn(repo, 'estimator_policy', BASE), rowsIn(repo, 'route_decisions', BASE)];
  expect([...new Set(estimates.map(({ choice }) => choice))].sort()).toEqual(['batch', 'route', 'split', 'subset']);
  expect(routes.map(({ parent_ref }) => parent_ref)).toEqual(estimates.map(({ estimate_id }) => estimate_id));
  const having = (names: string) => expect.arrayContaining(names.split(' '));
  expect(Object.keys(estimates[0])).toEqual(
    having('estimate_id task_ref skill input_signals estimated_parameters hard_caps rationale fallback'),
  );
  expect(estimates[0].hard_caps).toMatchObject({ source_manifest_required: true, one_to_one_coverage: true });
  expect(Object.keys(routes[0])).toEqual(
    having(
      'route_id route_class model_class runner validator_strength why_not_cheaper why_not_more_expensive fallback_route',
    ),
  );
  expect(routes.at(-1)).toMatchObject({ route_class: 'high_reasoning', model_class: 'opus' });
  const logs = rowsIn(repo, 'looper_log', BASE);
  expect(logs.map(({ instrument_object: { kind, observed_effect } }) => `${kind} ${observed_effect}`)).toEqual([
    'skill neutral',
    'route wasted',
    'validator blocked',
    'ledger wasted',
  ]);
  expect(logs[2].target_feedback).toBe('It invents a rounding rule.');
  expect(repo.has('.b3ehive')).toBe(false);
});

test("a log joins the parent's, once, and gives no reward", async () => {
  const repo = looped().write({ '.b3ehive/looper/looper_log.jsonl': '{"log_id":"LLOG-0001"}' });
  const { call } = await connect(repo.root);
  const { log_id } = await call('recordLooperLog', LOG);
  expect((await call('recordLooperLog', LOG)).log_id).toBe(log_id);
  expect(rowsIn(repo, 'looper_log')).toMatchObject([
    { log_id: 'LLOG-0001' },
    { ...LOG, log_id, outcome: { summary: 'Rejected.', master_state: '[_]' } },
  ]);
  await expect(call('recordLooperLog', { ...LOG, reward_class: 'primary' })).rejects.toThrow(/reward_class/);
  expect((await stoa(repo.root, ['learn', 'log'])).stdout).toContain('src/cart.ts: The note misses the limit.');
});

describe('a policy change', () => {
  const SETTINGS = '{\n\t"learn": {\n\t\t"workers": 2\n\t}\n}\n';

  async function logged(repo = makeRepo({ ...SOURCES, '.stoa.json': SETTINGS })) {
    const { call } = await connect(repo.root);
    const { log_id } = await call('recordLooperLog', LOG);
    const propose = (fields = {}) =>
      call('proposePolicyChange', {
        log_refs: [log_id],
        setting: 'models.standard',
        value: 'opus',
        evidence: ['src/cart.ts:2-4'],
        roi: { benefit: 3, cost: 2, unit: 'dollars a run' },
        pareto_gate: { improves: ['first-pass acceptance'], must_not_worsen: ['coverage'], measured_by: ['attempts'] },
        rollback: 'Attempts do not fall.',
        ...fields,
      });
    const review = (change_id: string, verdict: string, stamp = {}) =>
      call('reviewPolicyChange', { change_id, verdict }, stamp);
    return { repo, call, log_id, propose, review };
  }

  test('takes effect only with the master, and rolls back', async () => {
    const { repo, call, propose, review } = await logged();
    await call('lockManifest', { scope: ['src/**'] });
    const model = async () => (await call('claimWork', { worker: 'w', limit: 1 })).model;
    const { change_id, ...proposed } = await propose();
    expect(proposed).toEqual({ mark: '[_]', roi: 1.5, problems: [] });
    await expect(review(change_id, 'accept', { agentType: 'stoa:learn-worker' })).rejects.toThrow(/master's tool/);
    await expect(review(change_id, 'rollback')).rejects.toThrow(/nothing to roll back/);
    expect(await model()).toBe('sonnet');
    expect((await review(change_id, 'accept')).mark).toBe('[x]');
    expect(await model()).toBe('opus');
    expect((await stoa(repo.root, ['learn', 'policy'])).stdout).toContain('models.standard: default → opus  (applied)');
    await stoa(repo.root, ['learn', 'policy', '--rollback', change_id]);
    expect(await model()).toBe('sonnet');
    expect(repo.read('.stoa.json')).toBe(SETTINGS);
  });

  test('is refused without each part of the gate', async () => {
    const { repo, log_id, propose } = await logged();
    const faults: [object, RegExp][] = [
      [{ log_refs: ['LLOG-9'] }, /LLOG-9 is no entry/],
      [{ evidence: ['EVID-9'] }, /neither the id of a record nor a file/],
      [{ evidence: ['src/cart.ts:900'] }, /names lines that the file, with 20, does not have/],
      [{ evidence: ['../elsewhere'] }, /outside the project/],
      [{ evidence: [log_id] }, /no evidence for itself/],
      [{ roi: { benefit: 1, cost: 2, unit: 'usd' } }, /costs 2 and gains 1/],
      [{ pareto_gate: { improves: 'cost', must_not_worsen: 'Cost', measured_by: 'usd' } }, /only repeats/],
      [{ setting: 'workers', value: 0 }, /learn.workers/],
      [{ value: 'sonnet' }, /already sonnet/],
    ];
    for (const [fields, message] of faults) {
      expect(await propose(fields)).toMatchObject({
        mark: '[ ]',
        problems: [{ message: expect.stringMatching(message) }],
      });
    }
    await expect(propose({ rollback: undefined })).rejects.toThrow(/rollback/);
    await expect(propose({ setting: 'coverage' })).rejects.toThrow(/setting/);
    expect(repo.has(`${BASE}/policy_changes.jsonl`)).toBe(false);
  });

  test("needs its evidence at acceptance too, and never overwrites a person's value", async () => {
    const { repo, propose, review } = await logged();
    const { change_id } = await propose({ setting: 'workers', value: 8 });
    repo.write({ 'src/cart.ts': null });
    expect(await review(change_id, 'accept')).toMatchObject({ mark: '[_]', problems: [{ kind: 'evidence_lint' }] });
    repo.git('checkout', 'src');
    await review(change_id, 'accept');
    repo.write({ '.stoa.json': '{"learn":{"workers":5}}' });
    await expect(review(change_id, 'rollback')).rejects.toThrow(/is now 5, where this change expects 8/);
  });

  test('gets no [x] inside a nested run', async () => {
    const { repo, call, propose, review } = await logged(looped());
    await call('lockManifest', { scope: ['src/**'], parentLease: 'LEASE-1' });
    await expect(review((await propose()).change_id, 'accept')).rejects.toThrow(/is nested/);
    expect(repo.has('.stoa.json')).toBe(false);
  });
});
