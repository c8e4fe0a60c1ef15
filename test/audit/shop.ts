// A small command-line product with known faults, and true claims about them.
import { join } from 'node:path';
import { makeRepo, scratch } from '../support/scratch.ts';
import { driveTo, inProcess } from './support.ts';

export const SHOP = {
  'README.md': `# Shop

Prices a basket: \`shop total 2x3\`.

Every item is charged once for each unit.
Baskets can be exported with --export-csv.
The helper legacyTotal is kept for old scripts.
`,
  'package.json': JSON.stringify({ name: 'shop', type: 'module', bin: 'src/cli.js', scripts: { test: 'node --test' } }),
  'src/cli.js': `import { execSync } from 'node:child_process';
import { parse, total } from './basket.js';

const [command, ...items] = process.argv.slice(2);
if (command === '--help') console.log('Usage: shop total COUNTxPRICE...');
else if (command === 'print') execSync('lpr ' + items[0]);
else console.log(total(items.map(parse)));
`,
  'src/basket.js': `const MASK = 0xFF;

export function parse(text) {
  const [count, price] = text.split('x').map(Number);
  return { count: count & MASK, price };
}

export function total(items) {
  let sum = 0;
  for (const item of items) sum += item.price;
  return sum;
}

export function legacyTotal(items) {
  return items.length;
}
`,
  'src/old.js': 'export const rate = 0.2;\n',
  'test/basket.test.js': `import assert from 'node:assert';
import test from 'node:test';
import { legacyTotal, total } from '../src/basket.js';

test('one item', () => assert.equal(total([{ count: 1, price: 3 }]), 3));
test('legacy', () => assert.equal(legacyTotal([]), 0));
`,
};

export const BUG = {
  file: 'src/basket.js',
  line: 10,
  quote: 'sum += item.price',
  kind: 'bug',
  severity: 'major',
  description: 'The count is ignored, so two of an item cost the same as one.',
};
export const REPRODUCED = {
  ...BUG,
  fix: 'Multiply the price by the count.',
  repro: { probe: { kind: 'command', command: 'node src/cli.js x 2x3', expectText: '6' }, shows: '3' },
};
export const FIXED_BASKET = {
  'src/basket.js': SHOP['src/basket.js'].replace('+= item.price', '+= item.count * item.price'),
};
export const INJECTION = {
  file: 'src/cli.js',
  line: 6,
  quote: "execSync('lpr ' + items[0])",
  kind: 'security',
  severity: 'critical',
  description: 'A file name goes to the shell unquoted, so "a; rm b" runs a second command.',
};
export const GHOST = {
  file: 'src/basket.js',
  line: 14,
  quote: 'export function legacyTotal(items)',
  kind: 'ghost_code',
  severity: 'minor',
  symbol: 'legacyTotal',
  description: 'Only a test uses it.',
};
export const NOT_BUILT = {
  file: 'README.md',
  line: 6,
  quote: 'Baskets can be exported with --export-csv.',
  kind: 'spec_drift',
  severity: 'major',
  absent: ['--export-csv'],
  description: 'The export is promised and not implemented.',
};
export const FALSE_UNUSED = {
  ...GHOST,
  line: 3,
  quote: 'export function parse(text)',
  symbol: 'parse',
  description: '`parse` is never called.',
};

export function shop(changes = {}) {
  return makeRepo({ ...SHOP, ...changes }, join(scratch(), 'shop'));
}

export async function begin(typed = '', repo = shop()) {
  const call = inProcess(repo.root);
  return { repo, call, started: await call('startAudit', { arguments: typed }) };
}

/** A whole audit that records `findings`. */
export async function audited(findings: object[], { typed = '', repo = shop(), steps = {} } = {}) {
  const { call } = await begin(typed, repo);
  const { rejected } = await call('recordFindings', { findings });
  if (rejected.length > 0) throw new Error(JSON.stringify(rejected));
  const last = await driveTo(call, null, steps);
  const read = (format: string) => repo.read(last.reports[format].slice(repo.root.length));
  return { repo, call, last, read, report: JSON.parse(read('json')) };
}
