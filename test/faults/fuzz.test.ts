// Noise for the parsers that have no property test beside their own. Longer: STOA_TEST_RUNS and STOA_TEST_SEED.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseArguments as auditArguments } from '../../mcp-server/src/audit/tools/arguments.ts';
import { readTestCounts } from '../../mcp-server/src/evidence/test-counts.ts';
import { Glossary } from '../../mcp-server/src/learn/modes/translate/check/glossary.ts';
import { readNote } from '../../mcp-server/src/learn/modes/understand/note.ts';
import { normaliseTerm, scopeMatcher, splitTerms } from '../../mcp-server/src/learn/queue/scope/terms.ts';
import { INDEX_COLUMNS, parseChecklist, parseIndex } from '../../mcp-server/src/learn/queue/store/formats.ts';
import { parseArguments as learnArguments } from '../../mcp-server/src/learn/runners/session/arguments.ts';
import { parseData } from '../../mcp-server/src/platform/data.ts';
import { Refusal } from '../../mcp-server/src/platform/errors.ts';
import { parseTsv } from '../../mcp-server/src/platform/tsv.ts';
import { parseSettings } from '../../mcp-server/src/refine/settings.ts';
import { takeInventory } from '../../mcp-server/src/workflow/inventory.ts';
import { formatState, readStateFile, textOf } from '../../mcp-server/src/workflow/state-file.ts';
import { Folder } from '../support/scratch.ts';

const SIGNS = [...' \t\n\r"\'“\\*&!?|>#:,-=/.{}[]()%@`\0a1é', '\u2028', '\ud83d', '\ufeff'];
const noise = (...words: string[]) =>
  fc.string({ unit: fc.oneof(fc.constantFrom(...SIGNS), fc.constantFrom(' ', ...words)), maxLength: 25 });

function unlessRefused(work: () => unknown) {
  try {
    work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

const folder = new Folder();
const project = { root: folder.root, gitDir: null };
const STATE = '.failure-state.md';
const writeState = (text: string) => folder.write({ [`docs/sessions/${STATE}`]: text });

const ROW = `f-629f4cf9337b\ta\tb\t[ ]\t${'a'.repeat(64)}\t0\t0\t0\t0\t0\t0\tstandard\tcode\t3\ts\tg\t\tone_to_one`;
const inRow = (text: string) => ROW.split('\t').with(text.length % INDEX_COLUMNS.length, text);
const scopeOf = (text: string) =>
  scopeMatcher(splitTerms(text, folder.root).map((term) => normaliseTerm(term, folder.root)))('src/a.ts');

const PARSERS: [string, (text: string) => unknown, string[]][] = [
  ["an audit's arguments", auditArguments, [' --type ', ' --mini', ' --session=', 'cli_tool']],
  ["a learn run's arguments", learnArguments, ['translate ', ' --to ', ' --route ', ' --parent-lease ', 'auto']],
  ['criteria', (text) => parseSettings(`Go --until ${text}`), ['cmd:', 'metric: ', '<=', '1e999', ' --budget ']],
  ['a scope', scopeOf, ['src', '**', '..', 'language=', '[a-', '!(', '+(', 'files touched by this branch']],
  ['a contract', (text) => parseData(text, 'a.yaml'), ['a: ', '\n- ', '&a ', '*a', '!!set ', '<<: ', '---']],
  ['a glossary', (text) => new Glossary(`term\ttranslation\n${text}`).termsIn(text), ['\t', 'İ', 'ß', 'a b']],
  ['an index', (text) => parseIndex(`${INDEX_COLUMNS.join('\t')}\n${inRow(text).join('\t')}`, 'a'), ['1e999', '[x]']],
  ['a checklist', parseChecklist, ['\n- ', '[x] ', '[ ]', '1.']],
  ['a note', readNote, ['---\n', 'source_path: ', '\n## ', '```']],
];

test.each(PARSERS)('%s is read or refused', (_, parse, words) => {
  fc.assert(fc.property(noise(...words), (text) => unlessRefused(() => parse(text))));
});

test("a test runner's output gives whole counts, or none", () => {
  const words = ['12', '1,000', ' passed', ' failed', 'Tests: ', '# pass ', 'Ran ', ' tests', 'test result: ', '=== '];
  fc.assert(
    fc.property(noise(...words), (text) => {
      const counts = Object.values(readTestCounts(text)).filter((each) => typeof each === 'number');
      expect(counts.filter((count) => !Number.isInteger(count) || count < 0)).toEqual([]);
    }),
  );
});

test('a table comes back as a spreadsheet quotes it', () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a "\t\n') }).map((text) => `"${text}a`);
  const quoted = (text: string) => `"${text.replaceAll('"', '""')}"`;
  fc.assert(
    fc.property(fc.array(fc.record({ a: cell, b: cell })), (rows) => {
      const text = ['a\tb', ...rows.map(({ a, b }) => `${quoted(a)}\t${quoted(b)}`)].join('\r\n');
      expect(parseTsv(text, ['a', 'b'], 'a.tsv').map(({ cells }) => cells)).toEqual(rows);
    }),
  );
});

test('any state file is listed once, and an update is exact or refused', () => {
  const words = ['\nstory: ', '\nphase: ', '\nfiles_modified:', '\n  - ', '&a ', '*a', '!!binary ', '\n---\n', '\n? '];
  fc.assert(
    fc.property(noise(...words), noise('no', '007', '---'), (yaml, story) => {
      writeState(`---\nstatus: active\nskill: ${yaml}\n---\n`);
      const { unfinished, broken } = takeInventory(project);
      expect(unfinished.length + broken.length).toBe(1);
      for (const { state } of unfinished)
        unlessRefused(() => {
          writeState(formatState({ story }, state.body, state));
          const updated = readStateFile(project, STATE);
          expect(updated.problem).toBeUndefined();
          expect(textOf(updated, 'story')).toBe(story);
        });
    }),
    {
      examples: [
        ['&a x\nstory: &b y\nphase: *b', 'z'],
        ['&\u2028', ''],
      ],
    },
  );
});
