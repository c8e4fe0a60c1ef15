import { expect, test } from 'vitest';
import { costOf, loadPrices } from '../../mcp-server/src/client/prices.ts';
import { usageSince } from '../../mcp-server/src/client/usage.ts';
import { startClient } from '../support/client.ts';
import { Folder } from '../support/scratch.ts';
import { Recording } from './recorded.ts';

const row = (id, usage, { model = 'claude-opus-5-6', at = '2026-03-01T10:00:00Z', type = 'assistant' } = {}) =>
  `${JSON.stringify({ type, timestamp: at, message: { id, model, usage } })}\n`;
const used = (files, since = 0) => {
  const folder = new Folder().write(files);
  return usageSince(folder.root, folder.path('s.jsonl'), new Date(since));
};

test('a message written as several rows, with no request id, counts once at its fullest', async () => {
  const rows = (id, outputs) => outputs.map((n) => row(id, { input_tokens: 10, output_tokens: n })).join('');
  expect((await used({ 's.jsonl': rows('a', [9, 9, 159]) + rows('b', [159, 2]) })).tokens).toBe(2 * 169);
});

test('subagents count; copies, earlier messages and a half-written line do not', async () => {
  const usage = { input_tokens: 1_000_000 };
  const files = {
    's.jsonl': `${row('old', usage, { at: '2026-02-01T00:00:00Z' })}${row('a', usage)}${row('copy', usage, { type: 'api-request-blob' })}{"usage":`,
    's/subagents/agent-1.jsonl': row('a', usage) + row('b', usage).trim(),
  };
  expect(await used(files, Date.parse('2026-02-15'))).toEqual({ tokens: 2_000_000, costUsd: 8 });
  expect(await used({})).toEqual({ tokens: 0, costUsd: 0 });
});

test('an hour of cache costs twice the input price, and an unknown model is unpriced', async () => {
  const hour = { cache_creation_input_tokens: 1e6, cache_creation: { ephemeral_1h_input_tokens: 1e6 } };
  expect(await used({ 's.jsonl': row('a', hour) })).toEqual({ tokens: 1e6, costUsd: 8 });
  expect((await used({ 's.jsonl': row('a', { cache_creation_input_tokens: 1e6 }) })).costUsd).toBe(5);
  const unknown = { 's.jsonl': row('a', hour) + row('b', hour, { model: 'claude-opus-5-9' }) };
  expect(await used(unknown)).toEqual({ tokens: 2e6, costUsd: null });
  const prices = { 'claude-opus-5-9': { input: 1, output: 2 } };
  expect((await used({ ...unknown, '.stoa.json': JSON.stringify({ prices }) })).costUsd).toBe(10);
});

test.each([
  ['us.anthropic.claude-opus-4-1-20250805-v1:0', 15],
  ['claude-sonnet-4-5@20250929', 3],
  ['claude-opus-4-6[1m]', 5],
  ['claude-opus-4-20250514', 15],
  ['sonnet', 2],
  ['constructor', undefined],
])('the model %s has the input price %s', (model, input) => {
  expect(loadPrices(new Folder().root)(model)?.input).toBe(input);
});

test('long prompts and fast mode have prices of their own', () => {
  const priceOf = loadPrices(new Folder().root);
  const none = { input: 0, output: 0, cacheRead: 0, cacheWrite5m: 0, cacheWrite1h: 0 };
  expect(costOf({ ...none, model: 'haiku', input: 100_000 }, priceOf)).toBeCloseTo(0.01);
  expect(costOf({ ...none, model: 'haiku', input: 200_000 }, priceOf)).toBeCloseTo(0.1);
  expect(costOf({ ...none, model: 'claude-opus-5', input: 1e6, fast: true }, priceOf)).toBe(10);
  expect(costOf({ ...none, model: 'haiku', input: 1, fast: true }, priceOf)).toBeNull();
});

test.each(['fable', 'opus', 'sonnet', 'haiku'])(
  'the price of %s is the one that the real client charges',
  async (model) => {
    const project = new Folder();
    const client = await startClient(project.root);
    const result = await client.run('Hello', { args: ['--model', model], pluginDir: false });
    const transcript = `${client.home}/.claude/projects/${project.root.replace(/[^a-z0-9]/gi, '-')}/${result.session_id}.jsonl`;
    const { tokens, costUsd } = await usageSince(project.root, transcript, new Date(0));
    expect(tokens).toBe(3350);
    expect(costUsd).toBeCloseTo(result.total_cost_usd, 9);
  },
);

test("an advisor's usage, a compaction's and a web search are priced, though the totals leave them out", async () => {
  const folder = new Folder();
  const session = new Recording(folder.path('session.jsonl'), folder.root);
  const own = { input_tokens: 10_000, output_tokens: 2000 };
  session.model = 'claude-sonnet-4-6';
  session.usage = {
    ...own,
    server_tool_use: { web_search_requests: 2 },
    iterations: [
      { type: 'message', ...own },
      { type: 'advisor_message', model: 'claude-opus-4-7', input_tokens: 100_000, output_tokens: 4000 },
      { type: 'compaction', input_tokens: 50_000, output_tokens: 0 },
    ],
  };
  session.prompt('Go').end();
  const { tokens, costUsd } = await usageSince(folder.root, session.path, new Date(0));
  expect(tokens).toBe(166_000);
  expect(costUsd).toBeCloseTo(0.06 + 0.6 + 0.15 + 0.02, 6);
});
