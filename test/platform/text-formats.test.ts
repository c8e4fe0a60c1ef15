// Users' text stays text in tables, Markdown, pages and front matter.
import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { describe, expect, test } from 'vitest';
import { Document } from 'yaml';
import { Refusal } from '../../mcp-server/src/platform/errors.ts';
import { formatFrontMatter, parseFrontMatter } from '../../mcp-server/src/platform/front-matter.ts';
import { html } from '../../mcp-server/src/platform/html.ts';
import { oneLine } from '../../mcp-server/src/platform/text.ts';
import { formatTsv, parseTsv } from '../../mcp-server/src/platform/tsv.ts';
import { codeBlock, markdownTable, markdownText } from '../../mcp-server/src/view/markdown/escape.ts';

const awkward = fc.string({ unit: fc.constantFrom(...'ae1 \t\n\r\\"\'=+-@|*_`<>[]()#&;:!~.é注', '---', 'amp;') });

function readsOrRefuses(read: () => unknown) {
  try {
    read();
    return true;
  } catch (error) {
    return error instanceof Refusal;
  }
}

describe('TSV', () => {
  const cellsOf = (text: string) => parseTsv(text, ['id', 'note'], 'a.tsv').map(({ cells }) => cells);

  test('any text comes back, from one line that starts no formula', () => {
    fc.assert(
      fc.property(awkward, (note) => {
        const text = formatTsv(['id', 'note'], [{ id: 'a', note }]);
        expect(cellsOf(text)).toEqual([{ id: 'a', note }]);
        expect(text).toMatch(/^id\tnote\na\t(-[\d.]+|([^=+\-@\n].*)?)\n$/);
      }),
    );
  });

  test.each([
    'id\tnote\r\na\tb c\r\n',
    'Notes for May\n\nNOTE\tId\textra\n\t\t\n"b c"\t a \tx\n\n',
    'id\tnote\t\t\ra\tb c\t\t',
  ])('%j reads like a clean file', (text) => {
    expect(cellsOf(text)).toEqual([{ id: 'a', note: 'b c' }]);
  });

  test('another separator and a stray tab are refused by name', () => {
    expect(() => cellsOf('id,note\na,b\n')).toThrow(/a\.tsv has no column id, note.*tab-separated/);
    expect(() => cellsOf('id\tnote\na\tb\tc\n')).toThrow(/a\.tsv, line 2/);
  });

  test('noise is read or refused, and never crashes', () => {
    fc.assert(fc.property(awkward, (noise) => readsOrRefuses(() => cellsOf(`id\tnote\n${noise}`))));
  });
});

describe('Markdown', () => {
  const parse = (text: string) => fromMarkdown(text, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
  const shown = (node) => node.children.map((child) => (child.type === 'text' ? child.value : child.type)).join('');

  test('text is shown as it is, in a paragraph and in a table cell', () => {
    fc.assert(
      fc.property(
        awkward.filter((text) => /\S/.test(text) && !text.includes('@')),
        (text) => {
          expect(parse(markdownText(text)).children.map(shown)).toEqual([oneLine(text)]);
          const [table] = parse(markdownTable(['a', 'b'], [[markdownText(text), 'end']])).children;
          expect(table.children[1].children.map(shown)).toEqual([oneLine(text), 'end']);
        },
      ),
      { examples: [['1.'], ['1)']] },
    );
  });

  test('no text leaves its code block', () => {
    fc.assert(
      fc.property(awkward, (text) => {
        expect(parse(codeBlock(`\`\`\`\n${text}`)).children.map(({ type }) => type)).toEqual(['code']);
      }),
    );
  });
});

test('a page escapes every value but its own markup', () => {
  expect(html`<p title="${'"x'}">${['<b>', html`<br>`]}</p>`.markup).toBe('<p title="&#34;x">&#60;b&#62;<br></p>');
});

describe('front matter', () => {
  test('any text comes back', () => {
    fc.assert(
      fc.property(awkward, (story) => {
        const read = parseFrontMatter(formatFrontMatter(new Document({ story }), 'body\n'));
        expect(read).toMatchObject({ data: { story }, body: 'body\n' });
      }),
    );
  });

  test('code in it is never run', () => {
    expect(() => parseFrontMatter('---js\n{ a: (globalThis.ran = true) }\n---\n')).toThrow(/only YAML/);
    expect(globalThis.ran).toBeUndefined();
  });

  test('noise is read or refused, and never crashes', () => {
    fc.assert(fc.property(awkward, (noise) => readsOrRefuses(() => parseFrontMatter(`---\n${noise}\n---\n`))));
  });
});
