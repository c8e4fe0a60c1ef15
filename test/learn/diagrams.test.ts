import { beforeAll, expect, test } from 'vitest';
import { loadCodebase } from '../../mcp-server/src/code/index.ts';
import { ArrowChecker } from '../../mcp-server/src/learn/modes/understand/system/arrows.ts';
import { flowsOf, readingOrder, stepsOf } from '../../mcp-server/src/learn/modes/understand/system/flows.ts';
import { mapSystem } from '../../mcp-server/src/learn/modes/understand/system/map.ts';
import { mainDependencies, partName, partsOf } from '../../mcp-server/src/learn/modes/understand/system/parts.ts';
import { Places } from '../../mcp-server/src/learn/modes/understand/system/places.ts';
import { readMermaid } from '../../mcp-server/src/view/diagram/read.ts';
import { makeRepo } from '../support/scratch.ts';
import { lockedInProcess } from './in-process.ts';
import { kindsOf, noteFor, SOURCES } from './project.ts';

const SHOP = {
  'package.json': '{"name":"shop","bin":"src/main.ts"}',
  'README.md': '# Shop\n',
  'src/main.ts': "import { serve } from './web/server.ts';\nserve();\n",
  'src/web/server.ts': [
    "import express from 'express';",
    "import { save } from '../store/index.ts';",
    "import { Order } from '../order.ts';",
    'export function serve() {',
    '  // It does not call log.',
    '  express().post(handle);',
    '}',
    'function handle(order: Order) {',
    "  save(order, 'log');",
    '}',
    'function log() {}',
  ].join('\n'),
  'src/order.ts': 'export interface Order {}\n',
  'src/store/index.ts': "export * from './disk.ts';\nexport * from './cloud.ts';\n",
  'src/store/disk.ts': 'export class Store {}\nexport function save() {}\n',
  'src/store/cloud.ts': "import { Store } from './disk.ts';\nexport class CloudStore extends Store {}\n",
  'src/store/disk.test.ts': "import '../web/server.ts';\n",
  'tools/report.ts':
    "import { save } from '../src/store/disk.ts';\nexport class Report { run = keep; }\nconst keep = () => save();\n",
  'native/fast.c': 'int fast(void) { return 1; }\n',
  'go/go.mod': 'module example.com/tool\n',
  'go/a.go': 'package tool\n\nfunc Alpha() int {\n\treturn beta()\n}\n',
  'go/b.go': 'package tool\n\nfunc beta() int { return 1 }\n',
};

let codebase: Awaited<ReturnType<typeof loadCodebase>>;
let shop: ReturnType<typeof makeRepo>;
beforeAll(async () => {
  shop = makeRepo(SHOP);
  codebase = await loadCodebase(shop.root);
});

test.each([
  ['a["src/main.ts"] --> b["src/web/server.ts"]', 'src/main.ts:1'],
  ['a["src/web/server.ts"] --> b["src/main.ts"]', 'refuted'],
  ['main --> server', 'src/main.ts:1'],
  ['server[The server] --> main[The start]', 'refuted'],
  ['a[main.ts] --> b[disk.ts]', 'refuted'],
  ['a[web] --> b["src/store/<br>3 files"]', 'src/web/server.ts:2'],
  ['a[store] --> b[web]', 'refuted'],
  ['a[src/] --> b[src/store/]', 'src/web/server.ts:2'],
  ['a[src/store/] --> b[src/]', 'refuted'],
  ['a[server.ts] --> b[disk.ts]', 'src/web/server.ts:2'],
  ['a[server.ts] --> b[cloud.ts]', 'refuted'],
  ['a["serve()"] --> b[handle]', 'src/web/server.ts:6'],
  ['a["handle()"] --> b["save()"]', 'src/web/server.ts:9'],
  ['a["serve()"] --> b["save()"]', 'refuted'],
  ['a["serve()"] --> b["log()"]', 'refuted'],
  ['handle --> log', 'refuted'],
  ['Report --> save', 'tools/report.ts:1'],
  ['server --> express', 'src/web/server.ts:1'],
  ['main --> express', 'refuted'],
  ['server <--> main', 'refuted'],
  ['server --- main', 'src/main.ts:1'],
  ['server -.-> main', 'refuted'],
  ['server -.->|restarts| main', 'unchecked'],
  ['Customer --> server', 'unchecked'],
  ['a[fast.c] --> main', 'unchecked'],
  ['subgraph g [Front]\nserver\nend\ng --> main', 'refuted'],
  ['a[a.go] --> b[b.go]', 'go/a.go:4'],
  ['b[b.go] --> a[a.go]', 'refuted'],
  ['sequenceDiagram\nmain->>server: go\nserver-->>main: done\ndisk->>main: x', 'src/main.ts:1 src/main.ts:1 refuted'],
  ['classDiagram\nStore <|-- CloudStore\nCloudStore <|-- Store', 'src/store/cloud.ts:2 refuted'],
])('the arrow %j is %s', (source, expected) => {
  const diagram = readMermaid(/^\w+Diagram/.test(source) ? source : `flowchart LR\n${source}`);
  const { arrows } = new ArrowChecker(new Places(codebase, 'Docs/learn'), './').check(diagram);
  const findings = arrows.map((each) => (each.evidence ? `${each.evidence.path}:${each.evidence.line}` : each.status));
  expect(findings.join(' ')).toBe(expected);
});

test('parts, flows and the reading order follow imports past barrels, and leave out tests and types', () => {
  const map = mapSystem(codebase, (path) => path.startsWith('src/'));
  const links = partsOf(map, './').dependencies.map(({ from, to }) => `${partName(from)} ${partName(to)}`);
  expect(links).toContain('src/main.ts src/web/');
  expect(links.filter((link) => link.startsWith('src/store/') && !link.includes(' src/store/'))).toEqual([]);
  const flows = flowsOf(map);
  expect(flows.map(({ start }) => stepsOf(start).map(({ path }) => path))).toEqual([
    ['src/main.ts', 'src/web/server.ts', 'src/store/disk.ts'],
  ]);
  const order = readingOrder(map, flows).map(({ path }) => path);
  expect(order[0]).toBe('src/main.ts');
  expect(order.indexOf('src/store/disk.ts')).toBeLessThan(order.indexOf('src/web/server.ts'));
});

test('a large tangle becomes twelve parts, and each keeps an arrow in and an arrow out', () => {
  const files = Array.from({ length: 40 }, (_, at) => `lib/f${at}.ts`);
  const uses = new Map(
    files.map((file, at) => [file, files.slice(at + 1).map((to) => ({ to, line: 1, kind: 'static' }))]),
  );
  const parts = partsOf(
    { lines: new Map(files.map((file) => [file, 10])), uses, usedBy: new Map(), entryPoints: [] },
    './',
  );
  expect([parts.parts.length, parts.leftOut, parts.dependencies.length]).toEqual([12, 28, 66]);
  const drawn = mainDependencies(parts);
  expect(drawn.length).toBeLessThanOrEqual(22);
  for (const end of ['from', 'to']) expect(new Set(drawn.map((each) => each[end])).size).toBe(11);
});

test('a false arrow is sent back with its line, and the master is told what could not be checked', async () => {
  const { repo, call } = await lockedInProcess(SOURCES, { scope: ['src/cart.ts'] });
  const [item] = (await call('claimWork', { worker: 'w' })).items;
  const submit = (diagram: string) => {
    repo.write({ [item.target_artifact]: `${noteFor(item)}\n~~~ Mermaid\nflowchart LR\n${diagram}\n~~~\n` });
    return call('submitWork', { worker: 'w', sourceId: item.source_id });
  };
  const { problems } = await submit('cart --> price\nprice --> cart');
  expect(problems).toMatchObject([
    { kind: 'false_edge', message: expect.stringContaining('other way, at src/cart.ts:1') },
  ]);
  expect(repo.read(item.target_artifact).split('\n')[problems[0].line - 1]).toBe('price --> cart');
  expect(kindsOf(await submit('cart --> x["src/invented.ts"]'))).toEqual(['unknown_path']);
  expect(kindsOf(await submit('cart -> price'))).toEqual(['diagram']);
  expect(await submit('Shopper --> cart --> price')).toMatchObject({ mark: '[_]' });
  expect((await call('listReviews')).items[0].brief).toContain('could not check these arrows: Shopper → cart.');
});
