import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { callsNotBuilt, namesCalledUnused } from '../../mcp-server/src/audit/findings/wording.ts';
import { PROJECT_TYPES } from '../../mcp-server/src/audit/model/schema/common.ts';
import { letterFor } from '../../mcp-server/src/audit/scoring/letters.ts';
import { callsForGlobal } from '../../mcp-server/src/audit/scoring/recommendations.ts';
import { faultsFrom, totalOf } from '../../mcp-server/src/audit/scoring/rules.ts';
import { dimensionsOf, weightsOf } from '../../mcp-server/src/audit/scoring/weights.ts';
import { planBatches } from '../../mcp-server/src/audit/survey/batches.ts';
import { parseArguments } from '../../mcp-server/src/audit/tools/arguments.ts';

describe('scores', () => {
  test.each([
    ['other', [15, 15, 20, 15, 10, 10, 5, 5, 5], []],
    ['web_frontend', [20, 15, 20, 15, 10, 10, 2, 10, 5, 5, 3], ['accessibility', 'visual_polish']],
    ['backend_api', [15, 15, 25, 15, 15, 10, 15, 10, 5], []],
    ['fullstack', [15, 15, 25, 15, 15, 10, 15, 10, 5], []],
    ['cli_tool', [15, 15, 25, 20, 10, 15, 0, 5, 5], []],
    ['library_sdk', [20, 15, 20, 15, 15, 20, 5, 5, 10], []],
    ['data_pipeline', [15, 15, 30, 15, 10, 10, 5, 10, 5, 5, 5], ['reliability', 'observability']],
    ['game', [15, 15, 25, 20, 10, 10, 5, 10, 5, 5], ['ux_polish']],
  ])('the %s lens', (type, points, added) => {
    const all = points.reduce((sum, each) => sum + each);
    expect(Object.values(weightsOf(type))).toEqual(points.map((each) => each / all));
    expect(dimensionsOf(type).slice(9)).toEqual(added);
  });

  test('each letter starts at its threshold', () => {
    const starts = [4.75, 4.5, 4.25, 3.75, 3.5, 3.25, 2.75, 2.5, 2.25, 1.75, 1.5];
    const letters = 'A A- B+ B B- C+ C C- D+ D D- F'.split(' ');
    expect(starts.map(letterFor)).toEqual(letters.slice(0, -1));
    expect(starts.map((start) => letterFor(start - 0.01))).toEqual(letters.slice(1));
  });

  const scored = (type, scores) =>
    Object.fromEntries(dimensionsOf(type).map((key, at) => [key, { score: scores[at] }]));

  test('a total is rounded before it gets its letter', () => {
    // 3.745 exactly.
    expect(totalOf('other', scored('other', [4, 4, 4, 4, 4, 4, 1, 2, 3.9]))).toEqual({ score: 3.75, grade: 'B' });
  });

  test('a total lies among its scores, and never falls when one rises', () => {
    const scores = fc.array(fc.integer({ min: 1, max: 5 }), { minLength: 11, maxLength: 11 });
    fc.assert(
      fc.property(fc.constantFrom(...PROJECT_TYPES), scores, fc.nat(8), (type, given, raised) => {
        const { score } = totalOf(type, scored(type, given));
        expect(score).toBeGreaterThanOrEqual(Math.min(...given));
        expect(score).toBeLessThanOrEqual(Math.max(...given));
        expect(totalOf(type, scored(type, given.with(raised, 5))).score).toBeGreaterThanOrEqual(score);
      }),
    );
  });

  test.each([
    [{ app_starts: false }, ['correctness_reliability']],
    [{ app_starts: false, ran: false }, []],
    [{ features_verified: [{ status: 'broken' }] }, ['correctness_reliability']],
    [{ features_verified: [{ status: 'error_state' }] }, []],
    [{ missing_dependencies: [{ in_scope: false, documented: true }] }, []],
    [
      { missing_dependencies: [{ in_scope: true, documented: false }] },
      ['completeness', 'documentation_spec_fidelity'],
    ],
    [{ tests_hide_real_failures: true }, ['testing']],
  ])('the smoke result %j counts against %j', (result, dimensions) => {
    const faults = faultsFrom({ app_starts: true, features_verified: [], ...result });
    expect(faults.map(({ dimension }) => dimension)).toEqual(dimensions);
  });
});

test.each([
  [[100], 0],
  [[90, 10], 0],
  [[90.1, 9.9], 1],
])('shares of %j call for %i global recommendations', (shares, count) => {
  const agent_contributions = shares.map((effective_pct) => ({ effective_pct }));
  const sections = { contribution_distribution: { agent_contributions } };
  expect(callsForGlobal({ findings: [], sections })).toHaveLength(count);
});

test.each([
  ['`parse` is never called.', ['parse']],
  ['parse() is defined but never used', ['parse']],
  ['Unused helper Cart.clear', ['Cart.clear']],
  ['Nothing calls `flush`.', ['flush']],
  ['`parse` is never called from anywhere.', ['parse']],
  ['`parse` is not used by any other module.', ['parse']],
  ['close() is never called on failure, so the handle leaks.', []],
  ['The parameter `text` is never used.', []],
  ['The result of `parse` is never used.', []],
  ['`escape` is not used when the name is built.', []],
])('%j calls %j unused', (description, names) => {
  expect(namesCalledUnused(description)).toEqual(names);
});

test.each([
  ['CSV export is not implemented.', true],
  ["Retries aren't yet built.", true],
  ['The query is not built with bound parameters.', false],
  ['Locking is not implemented correctly, so two writers race.', false],
  ['The total is wrong.', false],
])('%j says that something is not built: %s', (description, expected) => {
  expect(callsNotBuilt(description)).toBe(expected);
});

test('every file is dealt into exactly one batch of a size that a reader can hold', () => {
  const file = fc.record({ bytes: fc.nat(200_000), role: fc.constantFrom('source', 'test') });
  fc.assert(
    fc.property(fc.array(file, { maxLength: 200 }), (given) => {
      const files = given.map((each, index) => ({ ...each, path: `f${index}`, lines: each.bytes }));
      const batches = planBatches(files);
      expect(batches.flatMap((batch) => batch.map((each) => each.file)).sort()).toEqual(
        files.map(({ path }) => path).sort(),
      );
      for (const batch of batches.filter(({ length }) => length > 1))
        expect(batch.reduce((sum, { lines }) => sum + lines, 0)).toBeLessThanOrEqual(120_000);
    }),
  );
});

describe('arguments', () => {
  test.each([
    ['', { mini: false }],
    ['"my app" --mini', { path: 'my app', mini: true }],
    ['--type=CLI-Tool --session marcus_x app', { path: 'app', type: 'cli_tool', session: 'marcus_x', mini: false }],
  ])('%j', (typed, parsed) => expect(parseArguments(typed)).toEqual(parsed));

  test.each([
    ['--type mobile', /Unknown --type "mobile". The types are web_frontend, .*\sUsage:/],
    ['--type', /--type/],
    ['--type game --type other', /given twice/],
    ['--quick', /--quick/],
    ['a --mini b', /Give one path/],
  ])('%j is refused', (typed, message) => expect(() => parseArguments(typed)).toThrow(message));
});
