import { expect, test } from 'vitest';
import { readMermaid } from '../../mcp-server/src/view/diagram/read.ts';
import { loadDiagramRenderer } from '../../mcp-server/src/view/diagram/svg.ts';

const SIGNS = { one: '>', both: '<>', none: '-' };
const arrowsOf = (source: string) =>
  readMermaid(source).arrows.map(({ from, to, heads }) => `${from}${SIGNS[heads]}${to}`);
const draw = await loadDiagramRenderer();
const svgOf = (source: string, decorations = {}) => draw(readMermaid(source), { title: 't', ...decorations }).markup;

test.each([
  ['graph TD; a-->b; b-->c', ['a>b', 'b>c']],
  ['flowchart\n a --> b --> c', ['a>b', 'b>c']],
  ['flowchart LR\n a & b ---> c & d', ['a>c', 'a>d', 'b>c', 'b>d']],
  ['flowchart LR\n a -- calls --> b\n b -. posts .-> c\n c ==>|"x|y"| d', ['a>b', 'b>c', 'c>d']],
  ['flowchart LR\n a <--> b\n b --- c\n c ~~~ d\n d --x e', ['a<>b', 'b-c', 'd>e']],
  ['flowchart LR\n src/a-b.ts-->src/c.ts', ['src/a-b.ts>src/c.ts']],
  ['flowchart LR\n a["x[0] --> y; z"]:::hot --> b[(db)] %% c --> d', ['a>b']],
  ['---\ntitle: x\n---\n%% a --> z\nflowchart LR\n subgraph s [S]\n a\n end\n s --> b\n style a fill:red', ['s>b']],
  ['flowchart LR\n class --> style\n style a fill:red; a --> b', ['class>style', 'a>b']],
  ['sequenceDiagram\n participant A as a.ts\n loop x\n A->>+B: go\n B-->>-A: done\n end\n A-xC', ['A>B', 'B>A', 'A>C']],
  [
    'classDiagram\n A<|--B\n C *-- "many" D\n E ..> F : uses\n G -- H\n A : +run(...args)',
    ['B>A', 'C>D', 'E>F', 'G-H'],
  ],
])('every arrow of %j is read and drawn', (source, arrows) => {
  expect(arrowsOf(source)).toEqual(arrows);
  expect(svgOf(source, { classOf: () => 'marked' }).match(/ marked"/g)).toHaveLength(arrows.length);
});

test.each([
  ['flowchart LR\n a --> b\n b -> c', 3, 'not understood'],
  ['flowchart LR\n a[never closed --> b', 2, 'not understood'],
  ['sequenceDiagram\n A => B: x', 2, 'not understood'],
  ['flowchart LR\n subgraph a\n subgraph b\n subgraph a', 4, 'two subgraphs'],
  ['', 1, 'empty'],
  [`flowchart LR\n${'a --> b\n'.repeat(151)}`, 1, 'more than 150 arrows'],
])('what cannot be read is refused, and not skipped (%#)', (source, line, cause) => {
  expect(() => readMermaid(source)).toThrow(expect.objectContaining({ line, message: expect.stringContaining(cause) }));
});

test.each([
  'flowchart LR\n a["<img src=x> [id] *x*"] -->|<script>| b\n style a fill:url(https://example.com/x)\n click a "https://example.com"',
  'sequenceDiagram\n participant A as <img src=x>\n A->>B: <script>\n Note over A: &lt;img src=x&gt;\n loop <img>\n end',
  'classDiagram\n class A {\n +<img src=x>()\n <<img>>\n }\n A --> "<img>" B : <script>',
  'erDiagram\n A ||--o{ B : "<img src=x>"\n A {\n <img> <script> "<img>"\n }',
  'stateDiagram-v2\n [*] --> A : <img src=x>\n A : <script>',
])('labels stay text, and nothing is fetched (%#)', (source) => {
  const svg = svgOf(source);
  expect(svg).toMatch(/&(lt|#60);img/);
  expect(svg).not.toMatch(/<(img|script|style)|https?:/);
});

test('a label keeps the signs of a file name, and a box can be a link', () => {
  const svg = svgOf('flowchart LR\n a["app/[id]/*_x_*.ts"] --> b', {
    linkOf: (id) => (id === 'a' ? 'a".html' : undefined),
  });
  expect(svg).toContain('>app/[id]/*_x_*.ts</text>');
  expect(svg.match(/<a [^>]*>/g)).toEqual(['<a href="a&#34;.html">']);
  expect(() => svgOf('pie\n "a": 1')).toThrow('only flowcharts');
});
