import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { frontmatterFromMarkdown } from 'mdast-util-frontmatter';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { frontmatter } from 'micromark-extension-frontmatter';
import { gfm } from 'micromark-extension-gfm';
import { expect, test } from 'vitest';
import { parseInPieces } from '../../mcp-server/src/code/markdown/pieces.ts';
import { align } from '../../mcp-server/src/learn/modes/translate/check/align.ts';
import { Glossary } from '../../mcp-server/src/learn/modes/translate/check/glossary.ts';
import { cutMarkdown, joinChunks } from '../../mcp-server/src/learn/modes/translate/markdown/chunks.ts';
import { readPage } from '../../mcp-server/src/learn/modes/translate/markdown/read-page.ts';
import { chooseRoute } from '../../mcp-server/src/learn/modes/translate/mode/route.ts';

const NESTED_FENCE = '- An item:\n\n  ````md\n  ```sh\n  # comment\n\n  make\n  ```\n\n  # comment\n  ````';
const block = fc.constantFrom(
  '# A heading',
  'Words, a [reference] and a note[^n], with [no such label].',
  '[reference]: https://example.com',
  '- [no such label]: in-a-list.md',
  '[^n]: The note.',
  '- one\n- two\n- three',
  '| a | b |\n| - | - |\n| 1 | 2 |',
  '```\ncode\n\n# comment\n\n[no such label]: x\n```',
  '<!--\n\n# hidden\n\n-->',
  '---',
  NESTED_FENCE,
);
const slices = (text, ranges) =>
  ranges.map(
    ({ startLine, endLine }) =>
      `${text
        .split('\n')
        .slice(startLine - 1, endLine)
        .join('\n')}\n`,
  );

test('a nested fence in a list is never split, and its comment is no heading', () => {
  const text = `# Title\n\nSome words.\n\n- First\n${NESTED_FENCE}\n- Last\n\n## Next\n\nMore words.\n`;
  for (let limit = 1; limit < text.length; limit++) {
    const chunks = slices(text, cutMarkdown(text, 'markdown', limit));
    expect(chunks.filter((chunk) => chunk.includes(NESTED_FENCE))).toHaveLength(1);
    expect(joinChunks(chunks)).toBe(text);
  }
  expect(readPage(text, 'markdown').sections.map(({ heading }) => heading?.title)).toEqual([
    undefined,
    'Title',
    'Next',
  ]);
});

test('chunks cover the text, keep to the limit, and start at a heading where one is near', () => {
  fc.assert(
    fc.property(
      fc.array(block, { minLength: 1, maxLength: 30 }),
      fc.integer({ min: 200, max: 500 }),
      (blocks, limit) => {
        const text = `# Top\n\n${blocks.join('\n\nx\n\n')}\n`;
        const chunks = slices(text, cutMarkdown(text, 'markdown', limit));
        expect(chunks.join('')).toBe(text);
        for (const chunk of chunks) expect(Buffer.byteLength(chunk)).toBeLessThanOrEqual(limit);
      },
    ),
    { numRuns: 40 },
  );
  const sections = '## Part\n\nOne paragraph.\n\nAnother paragraph.\n\n'.repeat(9);
  expect(slices(sections, cutMarkdown(sections, 'markdown', 120)).every((chunk) => chunk.startsWith('## '))).toBe(true);
});

test('a long page parsed in pieces gives the tree of the whole', () => {
  const options = {
    extensions: [gfm(), frontmatter()],
    mdastExtensions: [gfmFromMarkdown(), frontmatterFromMarkdown()],
  };
  const parse = (text) => fromMarkdown(text, options);
  fc.assert(
    fc.property(fc.array(block, { minLength: 4, maxLength: 12 }), fc.integer({ min: 1, max: 40 }), (blocks, length) => {
      const text = `---\na: 1\n---\n\n${blocks.join('\n\n')}\n`;
      expect(parseInPieces(text, parse, length).children).toEqual(parse(text).children);
    }),
    { numRuns: 40 },
  );
});

test('alignment keeps every item once and in order, and pairs all that survive deletions', () => {
  fc.assert(
    fc.property(fc.array(fc.boolean(), { maxLength: 60 }), (keep) => {
      const sources = keep.map((_, index) => index + 1);
      const targets = sources.filter((_, index) => keep[index]);
      const pairs = align(sources, targets, (a, b) => Number(a === b));
      expect(pairs).toEqual(sources.map((item, index) => [item, keep[index] ? item : undefined]));
    }),
  );
});

test.each([
  ['a.md', 'Plain words.', 'ja', 'cheap_translation'],
  ['a.md', 'Plain words.', 'Brazilian Portuguese', 'cheap_translation'],
  ['a.md', 'Plain words.', 'Deutsch', 'cheap_translation'],
  ['a.md', 'Plain words.', 'cy', 'uncommon_translation'],
  ['docs/privacy-policy.md', 'Plain words.', 'ja', 'high_reasoning'],
  ['a.md', 'No warranty, no liability; you indemnify us.', 'ja', 'high_reasoning'],
  ['a.md', `Run:\n\n\`\`\`\n${'make all\n'.repeat(200)}\`\`\`\n`, 'ja', 'high_reasoning'],
  ['a.md', 'Open the store.', 'ja', 'high_reasoning'],
])('the route of %s, case %#', (path, text, language, route) => {
  const glossary = new Glossary('term\ttranslation\nstore\tストア\nstore\t店\nwords\t語|単語\n');
  expect(chooseRoute(path, text, language, glossary).route).toBe(route);
});
