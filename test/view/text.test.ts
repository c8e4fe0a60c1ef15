import fc from 'fast-check';
import stringWidth from 'string-width';
import { describe, expect, test } from 'vitest';
import { parseMarkdown } from '../../mcp-server/src/code/markdown/parse.ts';
import { descendants } from '../../mcp-server/src/code/markdown/tree.ts';
import { oneLine } from '../../mcp-server/src/platform/text.ts';
import { render } from '../../mcp-server/src/view/render.ts';
import { DIFF, sessionTable } from './samples.ts';

const FORMATS = ['terminal', 'markdown', 'html'] as const;
const awkward = fc.string({
  unit: fc.constantFrom(...'ax1 \n\\"=+-|*_`<>[]()#&;:!~.注', '---', 'amp;', '[x]', ' [a b]'),
});
const nodesOf = (blocks) => [...descendants(parseMarkdown(render(blocks, 'markdown')))];

describe('text stays text', () => {
  test('in a Markdown title, paragraph, list and table', () => {
    fc.assert(
      fc.property(awkward, awkward, (left, right) => {
        const text = oneLine(`${left}a${right}`);
        const parts = [left, { text: 'a', tone: 'bad' }, right];
        const nodes = nodesOf([
          { title: text },
          { paragraph: parts },
          { list: [parts] },
          { table: [text], rows: [[parts]] },
        ]);
        expect(nodes.filter((node) => 'value' in node).map(({ type, value }) => [type, value])).toEqual(
          Array(5).fill(['text', text]),
        );
      }),
    );
  });

  test.each(FORMATS)('in every block and chart, as %s', (format) => {
    const text = '"><i>\u001b[31m\u0007</pre>\n```\n# x';
    const series = [{ name: text, values: [1] }];
    const inline = [
      text,
      { code: text },
      { strong: text },
      { badge: text, tone: 'bad' },
      { link: text, to: `#${text}` },
    ];
    const blocks = [
      { title: text },
      { section: text, blocks: [{ heading: inline }, { facts: [[text, inline]] }, { diff: text }] },
      { card: [{ source: text }, { source: text, firstLine: 1 }], id: text },
      { table: [text], rows: [{ id: text, cells: [inline], details: [{ list: [inline], start: 0 }] }] },
      { chart: 'columns', title: text, step: 'n', labels: [text], series, remarks: [text] },
      { chart: 'lines', title: text, labels: [text], series, format: () => text },
      {
        chart: 'progress',
        title: text,
        attempts: [{ at: 0, value: 1, kept: true, decision: text, note: text, id: text }],
      },
      { chart: 'bars', title: text, rows: [{ label: text, note: text, text, value: 1 }] },
    ];
    const output = render(blocks, format);
    expect(output).not.toMatch(/[^\P{Cc}\n]/u);
    if (format === 'html') expect(output).not.toContain('<i>');
    if (format !== 'markdown') return;
    const types = nodesOf(blocks).map(({ type }) => type);
    expect(types).not.toContain('html');
    expect(types.filter((type) => type === 'heading')).toHaveLength(3);
  });

  test.each(['javascript:go()', ' JavaScript:go()', 'data:text/html,x', '//example.com'])(
    'a link to %j is none',
    (to) => {
      const blocks = [{ paragraph: { link: 'here', to } }];
      expect(render(blocks, 'html')).toContain('<p>here</p>');
      expect(render(blocks, 'markdown')).toBe('here');
    },
  );

  test('a link keeps its address, and never becomes an image', () => {
    const nodes = nodesOf([{ paragraph: ['Look!', { link: 'a]b', to: 'my notes/a (1).md' }] }]);
    expect(nodes.filter(({ url }) => url).map(({ type, url }) => [type, decodeURI(url)])).toEqual([
      ['link', 'my notes/a (1).md'],
    ]);
  });
});

test('what is absent, empty or meant for another format is left out', () => {
  const empty = [
    false,
    { list: [false] },
    { table: ['A'], rows: [] },
    { diff: '' },
    { chart: 'progress', attempts: [] },
  ];
  const blocks = [
    { section: 'Empty', blocks: [...empty, { only: ['html'], blocks: [{ paragraph: 'For the page' }] }] },
    { section: 'Outer', blocks: [{ section: 'Inner', blocks: [{ list: [0, false, 'b'], start: 9 }] }] },
  ];
  expect(render(blocks, 'markdown')).toBe('## Outer\n\n### Inner\n\n9. 0\n10. b');
  expect(render(blocks, 'terminal')).toBe('Outer\nInner\n 9. 0\n10. b');
  expect(render(blocks, 'html')).toContain('For the page');
});

describe('a terminal', () => {
  const files = {
    table: ['File', 'Lines', 'Note'],
    rows: [
      ['注释.md', 1200, 'short'],
      ['a.ts', 7, 'a note that is too long to stand on one line'],
    ],
  };

  test('aligns wide characters and figures, and wraps the widest column', () => {
    expect(render([files], 'terminal', { width: 40 }).split('\n')).toEqual([
      'File     Lines  Note',
      '注释.md  1,200  short',
      'a.ts         7  a note that is too long',
      '                to stand on one line',
    ]);
  });

  test('stacks the rows of a table that cannot fit', () => {
    expect(render([files], 'terminal', { width: 30 })).toMatch(
      /^File: 注释.md\n {2}Lines: 1,200\n {2}Note: short\nFile/,
    );
  });

  test('fits a table to any width without losing a character', () => {
    const cell = fc.string({ unit: fc.constantFrom(...'xy注😀  '), size: 'medium', maxLength: 60 });
    const count = (text: string) => text.match(/[xy注😀]/gu)?.length;
    fc.assert(
      fc.property(
        fc.array(fc.tuple(cell, cell, cell), { minLength: 1, maxLength: 2 }),
        fc.integer({ min: 64, max: 140 }),
        (rows, width) => {
          const output = render([{ table: ['A', 'B', 'C'], rows }], 'terminal', { width });
          expect(output.split('\n').filter((line) => stringWidth(line) > width)).toEqual([]);
          expect(count(output)).toBe(count(rows.join()));
        },
      ),
      { numRuns: 50 },
    );
  });

  test('aligns labelled values, but not in a pipe', () => {
    const facts = [
      ['Task', 'Mend it'],
      ['Iterations', 3],
    ];
    expect(render([{ facts }], 'terminal', { width: 80 })).toBe('Task:       Mend it\nIterations: 3');
    expect(render([{ facts }], 'terminal')).toBe('Task: Mend it\nIterations: 3');
  });

  test('keeps a command on one line', () => {
    const paragraph = ['To take it back, run ', { code: 'stoa refine restore --undo' }, '.'];
    expect(render([{ paragraph }], 'terminal', { width: 30 })).toBe(
      'To take it back, run\nstoa refine restore --undo.',
    );
  });

  test("colours a diff only when asked, and tells a removed comment from a file's header", () => {
    const codes = render([{ diff: DIFF }], 'terminal', { colour: true })
      .split('\n')
      .map((line) => /^.\[(\d+)m/.exec(line)?.[1]);
    expect(codes).toEqual(['2', '2', '2', '36', undefined, '31', '32', undefined, '2', '2']);
    expect(render([{ diff: DIFF }], 'terminal')).toBe(DIFF.trimEnd());
  });
});

test.each(FORMATS)('all of 300 rows keep their link and details, as %s', (format) => {
  const output = render(sessionTable(300), format, { width: 100 });
  expect(new Set(output.match(/https:\/\/example.com\/\d+/g)).size).toBe(300);
  expect(new Set(output.match(/claims of session \d+/g)).size).toBe(300);
});
