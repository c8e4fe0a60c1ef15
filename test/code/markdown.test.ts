import { expect, test } from 'vitest';
import { parseMarkdown, SlowMarkdownError } from '../../mcp-server/src/code/markdown/parse.ts';
import { toHtml } from '../../mcp-server/src/code/markdown/to-html.ts';

const render = (text) =>
  toHtml(parseMarkdown(text), { address: (url) => (url.startsWith('https:') ? url : undefined) }).markup.replaceAll(
    '\n',
    '',
  );

test.each([
  ['- [x] a\n- *b*', '<ul><li>[x] a</li><li><em>b</em></li></ul>'],
  ['3. a\n\n4. b', '<ol start="3"><li><p>a</p></li><li><p>b</p></li></ol>'],
  ['a|b\n-|-:\n1|2', '<td>1</td><td style="text-align:right">2</td>'],
  ['[a][r]\n\n[r]: https://example.com/?a="b"', '<a href="https://example.com/?a=&#34;b&#34;" rel="noreferrer">a</a>'],
  ['[a](javascript:x) <img src=x>', '<p>a &#60;img src=x&#62;</p>'],
  [
    '[![b](https://example.com/b.png)](https://example.com)',
    '<a href="https://example.com" rel="noreferrer">Image: b</a>',
  ],
  ['```"><x\n<b>\n```', '<pre><code class="language-&#34;&#62;&#60;x">&#60;b&#62;</code></pre>'],
])('%j as HTML', (text, markup) => {
  expect(render(text)).toContain(markup);
});

test('a page that nests too deeply is refused with its line', () => {
  expect(() => parseMarkdown(`a\n\n${'>'.repeat(300)} b`)).toThrow('line 3: it is nested more than 200 deep');
});

test('a passage that would take minutes is stopped, and not tried again with the rest of its page', () => {
  const slow = `${'['.repeat(60_000)}a${'](x)'.repeat(60_000)}`;
  expect(() => parseMarkdown(`${slow}\n\n${'Words.\n\n'.repeat(9000)}`)).toThrow(SlowMarkdownError);
});
