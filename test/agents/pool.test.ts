import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { parseBudget } from '../../mcp-server/src/agents/budget.ts';
import { Meter } from '../../mcp-server/src/agents/meter.ts';
import { resetTime } from '../../mcp-server/src/agents/outage.ts';
import { AgentPool } from '../../mcp-server/src/agents/pool.ts';
import { emptyResult } from '../../mcp-server/src/client/headless.ts';
import { isOutageNotice, isRefusalNotice } from '../../mcp-server/src/client/outage.ts';
import { loadPrices } from '../../mcp-server/src/client/prices.ts';
import { scratch } from '../support/scratch.ts';

afterEach(() => vi.unstubAllEnvs());

function poolOf(budgets: string[] = []) {
  vi.stubEnv('STOA_BACKOFF_MS', '5');
  const root = scratch();
  const [booked, waits] = [[], []];
  const pool = new AgentPool({
    root,
    runningFolder: `${root}/running`,
    meter: new Meter(budgets.map(parseBudget)),
    signal: new AbortController().signal,
    book: async ({ usd }) => void booked.push(usd),
    onOutage: (_notice, wait) => waits.push(wait),
  });
  const ask = (...results) =>
    pool.ask({ role: 'author', prompt: '', cwd: root, start: async (request) => results.shift()(request) });
  return { pool, ask, booked, waits };
}

const ending =
  (outcome, text = '') =>
  async () => ({ ...emptyResult(outcome), text, costUsd: 1, tokens: 10 });

describe('the pool', () => {
  test('asks again after an outage, and books every try', async () => {
    const { ask, booked, waits } = poolOf();
    const result = await ask(ending('unavailable'), ending('unavailable'), ending('completed'));
    expect([result.outcome, result.costUsd, booked, waits.length]).toEqual(['completed', 3, [1, 1, 1], 2]);
  });

  test('waits until a stated reset time', async () => {
    const { ask } = poolOf();
    const reset = Math.ceil(Date.now() / 1000) + 1;
    await ask(ending('unavailable', `Claude AI usage limit reached|${reset}`), ending('completed'));
    expect(Date.now()).toBeGreaterThanOrEqual(reset * 1000);
  });

  test.each([
    [['1h'], 2],
    [[], 48],
  ])('with the budgets %j, gives up at once on a limit that lasts %d hours', async (budgets, hours) => {
    const { pool, ask } = poolOf(budgets);
    await ask(ending('unavailable', `Claude AI usage limit reached|${Math.ceil(Date.now() / 1000) + hours * 3600}`));
    expect(pool.halt.cause).toBe('unavailable');
  });

  test('refusals are not waited out, and do not stop other work', async () => {
    const { pool, ask, waits } = poolOf();
    for (let at = 0; at < 6; at++) expect((await ask(ending('refused'))).outcome).toBe('refused');
    expect([pool.halt, waits]).toEqual([undefined, []]);
  });

  test('a time budget ends the running agent', async () => {
    const { pool, ask } = poolOf(['0.05s']);
    const result = await ask(({ signal }) => sleep(60_000, null, { signal }).catch(ending('failed')));
    expect([result.outcome, pool.halt.cause]).toEqual(['over-budget', 'budget']);
  });
});

test('the dollars given to running agents never pass what is left', () => {
  const steps = fc.array(fc.option(fc.double({ min: 0, max: 1, noNaN: true })), { maxLength: 60 });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 5000 }), fc.integer({ min: 1, max: 8 }), steps, (cents, workers, shares) => {
      const meter = new Meter([{ text: '', unit: 'usd', amount: cents / 100 }]);
      const lanes = meter.lanes(workers);
      const open = [];
      for (const share of shares) {
        if (share === null && open.length < lanes) open.push(meter.open(lanes));
        else if (open.length > 0) meter.close(open[0], { usd: open.shift().usd * (share ?? 1), tokens: 0 });
        expect(open.reduce((sum, { usd }) => sum + usd, meter.spent.usd)).toBeLessThan(cents / 100 + 1e-9);
      }
    }),
  );
});

test.each([
  ["You've hit your 5-hour limit · resets 11:39pm (Europe/Paris)", 'outage'],
  ['API Error: Connection error.', 'outage'],
  ['Request timed out', 'outage'],
  ['Request timed out. If the API is slow to answer, set API_TIMEOUT_MS above 500.', 'outage'],
  ["API Error: Opus 5.6's safeguards flagged this message.", 'refusal'],
  ["API Error: Claude's response exceeded the 128000 output token maximum.", 'refusal'],
  ['API Error: The model has reached its context window limit.', 'refusal'],
  ['Request timed out errors are now retried.', 'reply'],
])('%j is read as: %s', (text, kind) =>
  expect([isOutageNotice(text), isRefusalNotice(text)]).toEqual([kind === 'outage', kind === 'refusal']),
);

test.each([
  ['resets 11:39pm (Europe/Paris)', '2026-03-10T22:39:00.000Z'],
  ['resets 12am (UTC)', '2026-03-11T00:00:00.000Z'],
  ['resets 8pm (UTC)', '2026-03-10T20:00:00.000Z'],
  ['resets Mar 14, 3pm (America/New_York)', '2026-03-14T19:00:00.000Z'],
  ['resets Jan 2 at 9:30am (Asia/Tokyo)', '2027-01-02T00:30:00.000Z'],
  ['resets 3pm (Nowhere/Land)', undefined],
  ['resets soon', undefined],
])('a limit that %s ends at %s', (notice, expected) => {
  const time = resetTime(`You've hit your limit · ${notice}`, Date.parse('2026-03-10T20:00:40Z'));
  expect(time && new Date(time).toISOString()).toBe(expected);
});

test("an alias is priced as the model that the user's provider gives for it", () => {
  vi.stubEnv('CLAUDE_CODE_USE_BEDROCK', '1');
  vi.stubEnv('ANTHROPIC_DEFAULT_OPUS_MODEL', 'us.anthropic.claude-opus-4-1-20250805-v1:0');
  const priceOf = loadPrices(scratch());
  expect(['haiku', 'opus', 'sonnet[1m]'].map((alias) => priceOf(alias).input)).toEqual([1, 15, 2]);
});
