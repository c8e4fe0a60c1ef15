import { utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openNestedRun } from '../../mcp-server/src/learn/looper/costs.ts';
import { checkBudget, readTerms } from '../../mcp-server/src/learn/looper/lease.ts';
import { freezeRef } from '../../mcp-server/src/learn/looper/parent.ts';
import { Folder } from '../support/scratch.ts';
import { ENVELOPE, grant, LEASE, LOOPER } from './parent.ts';

const ago = (minutes: number) => new Date(Date.now() - minutes * 60_000);
const LEASES = `${LOOPER}/leases.json`;

function termsOf(folder: Folder, ref: string | object = 'LEASE-1') {
  const config = { mode: 'understand', parentLease: freezeRef(folder.root, ref) };
  const nest = openNestedRun({ project: { root: folder.root }, base: 'Docs/learn', root: 'Docs/learn', config });
  const terms = readTerms(nest);
  checkBudget(nest, terms);
  return terms;
}

const withRunState = (rows: object[], lease = {}) =>
  grant(new Folder(), lease).write({
    [`${LOOPER}/nested_run_ledger.jsonl`]: rows
      .map((row) => JSON.stringify({ parent_lease_id: 'LEASE-1', ...row }))
      .join('\n'),
  });

test.each([
  [{ lease_id: 'LEASE-2' }, {}, /has no lease LEASE-1/],
  [{ status: 'released' }, {}, /LEASE-1 is released/],
  [{ leased_at: ago(61).toISOString() }, {}, /expired at/],
  [{ created_at: Math.floor(ago(61).getTime() / 1000) }, {}, /expired at/],
  [{ expires_at: ago(1).toISOString().slice(0, 19).replace('T', ' ') }, {}, /expired at/],
  [{ ttl_minutes: 0 }, {}, /expired at/],
  [{ leased_at: '01/02/2026' }, {}, /leased_at: "01\/02\/2026" is no time/],
  [{ max_usd: undefined }, {}, /LEASE-1 in .*leases.json is malformed: max_usd: must be a number/],
  [{ max_tokens: '' }, {}, /max_tokens: must be a number/],
  [{ max_usd: 0 }, {}, /is spent \(usd: none left\)/],
  [{ max_tokens: 100 }, {}, /tokens: 100 left, and an item takes 2,500/],
  [{}, { status: 'Paused' }, /ENV-1 is paused/],
  [{}, { status: 'paused_no_reward' }, /paused_no_reward/],
  [{}, { status: '' }, /status: must not be empty/],
  [{}, { spent: { usd: null } }, /spent.usd: must be a number/],
  [{}, { status: 'drained' }, /is drained/],
  [{}, { status: 'cancelled' }, /is cancelled/],
  [{}, { status: 'spent' }, /is spent/],
  [{}, { spent: { usd: 30 } }, /ENV-1 is spent: usd 30 of 30/],
  [{}, { budget: 10, spent: 10 }, /is spent: usd 10 of 10/],
  [{}, { spent: { attempts: 2 } }, /attempts 2 of 1/],
  [{}, { loop_id: 'LOOP-2' }, /no envelope for LOOP-1/],
])('the lease %j under the envelope %j is refused', (lease, envelope, message) => {
  expect(() => termsOf(grant(new Folder(), lease, envelope))).toThrow(message);
});

test.each([
  [null, /needs its parent's .*leases.json/],
  ['[{"lease_id": "LEASE-1",', /leases.json is not valid JSON/],
  ['', /not valid JSON/],
  ['"LEASE-1"', /has no lease LEASE-1/],
  [JSON.stringify([LEASE, LEASE]), /lists LEASE-1 twice/],
])('the lease file %j is refused', (text, message) => {
  expect(() => termsOf(grant(new Folder()).write({ [LEASES]: text }))).toThrow(message);
});

test.each([
  JSON.stringify(LEASE),
  JSON.stringify({ version: 1, leases: [{ lease_id: 'LEASE-0', status: 7 }, LEASE] }),
  JSON.stringify({ 'LEASE-1': { ...LEASE, lease_id: undefined } }),
  `\uFEFF${JSON.stringify([{ ...LEASE, max_usd: '5', status: 'LEASED ' }], null, 2).replaceAll('\n', '\r\n')}`,
])('the lease file %s is read', (text) => {
  expect(termsOf(grant(new Folder()).write({ [LEASES]: text })).left.usd).toBe(5);
});

test('an undated lease is as old as its file, or as the first run under it', () => {
  const folder = grant(new Folder());
  utimesSync(folder.path(LEASES), ago(61), ago(61));
  expect(() => termsOf(folder)).toThrow(/expired/);
  expect(() => termsOf(withRunState([{ nested_run_id: 'A', started_at: ago(61) }]))).toThrow(/expired/);
});

test('the tightest of the lease, the reference and the envelope binds, less what siblings spent', () => {
  const folder = withRunState([{ nested_run_id: 'A', spent: { usd: 2, tokens: 400_000 } }]);
  expect(termsOf(folder).left).toMatchObject({ usd: 3, tokens: 600_000, diff_kib: 256 });
  grant(folder, {}, { ...ENVELOPE, spent: { usd: 27 } });
  const budget = { max_tokens: 9e9, max_diff_kib: 64 };
  expect(termsOf(folder, { parent_lease_id: 'LEASE-1', budget }).left).toMatchObject({
    usd: 1,
    tokens: 600_000,
    diff_kib: 64,
  });
  folder.write({ [`${LOOPER}/nested_run_ledger.jsonl`]: '{"parent_lease_id":"LEASE-1","spent":{"us' });
  expect(() => termsOf(folder)).toThrow(/line 1, is damaged/);
});

test('spending that is written otherwise is read or refused, never taken for none', () => {
  expect(termsOf(withRunState([{ spent: 2 }, { spent: { usd: '1.5' } }])).left.usd).toBe(1.5);
  expect(() => termsOf(withRunState([{ spent: { usd: '$4.90' } }]))).toThrow(/\$4\.90.*spending is unknown/);
});

test('depth is at most 3', () => {
  const chain = (length: number) =>
    Array.from({ length }, (_, at) => ({
      ...LEASE,
      lease_id: `LEASE-${at + 1}`,
      parent_lease_id: at + 1 < length ? `LEASE-${at + 2}` : undefined,
    }));
  const under = (length: number) => grant(new Folder()).write({ [LEASES]: JSON.stringify(chain(length)) });
  expect(termsOf(under(3)).depth).toBe(3);
  expect(() => termsOf(under(4))).toThrow(/4 deep, and the limit is 3/);
  expect(() => termsOf(under(1), { parent_lease_id: 'LEASE-1', depth: 4 })).toThrow(/4 deep/);
  expect(() => termsOf(under(1), { parent_lease_id: 'LEASE-1', max_depth_remaining: -1 })).toThrow(/4 deep/);
});

test('an attempt has at most 8 nested runs, and the eighth may go on', () => {
  const runs = (length: number) => withRunState(Array.from({ length }, (_, at) => ({ nested_run_id: `RUN-${at}` })));
  expect(termsOf(runs(7)).depth).toBe(1);
  expect(() => termsOf(runs(8))).toThrow(/already has 8 nested runs/);
  expect(termsOf(runs(8), { parent_lease_id: 'LEASE-1', nested_run_id: 'RUN-7' }).depth).toBe(1);
});

test('a reference may be a file, and must agree with its lease', () => {
  const folder = grant(new Folder()).write({ 'ref.yaml': 'parent_lease_id: LEASE-1\nparent_attempt_id: ATTEMPT-9\n' });
  expect(() => termsOf(folder, 'ref.yaml')).toThrow(/names ATTEMPT-9, but the attempt_id of LEASE-1 is ATTEMPT-1/);
  expect(() => termsOf(folder, { parent_lease_id: 'LEASE-1', budget: { max_token: 1 } })).toThrow(/max_token/);
});
