// A small project, and notes on it that the validators should pass.

import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { parseTsv } from '../../mcp-server/src/platform/tsv.ts';
import { connect } from '../support/product.ts';
import { type Folder, makeRepo } from '../support/scratch.ts';

/** A module that is long enough to need a full note. */
export function moduleNamed(name: string, imported?: string) {
  const steps = Array.from({ length: 14 }, (_, at) => `  total += items[${at}] ?? ${at};`);
  return [
    ...(imported ? [`import { ${imported}Total } from './${imported}.ts';`] : []),
    `export const ${name}Limit = 14;`,
    `export function ${name}Total(items: number[]): number {`,
    `  let total = ${imported ? `${imported}Total(items)` : 0};`,
    ...steps,
    '  return total;',
    '}',
    '',
  ].join('\n');
}

export const SOURCES = {
  'README.md': '# Shop\n\nAdds up orders.\n',
  'src/cart.ts': moduleNamed('cart', 'price'),
  'src/price.ts': moduleNamed('price'),
  'src/tax/rate.ts': moduleNamed('rate'),
  'src/tax/zone.ts': moduleNamed('zone'),
};

export interface Item {
  source_id: string;
  source_path: string;
  target_artifact: string;
  kind: string;
  brief: string;
}

export const headerOf = ({ brief }: Item) => /^---\nsource_path: .*\n.*\n---$/m.exec(brief)?.[0] ?? '';

/** A note that follows its brief. Its sentences are stock ones: it exercises the pipeline, and explains nothing. */
export function noteFor(item: Item) {
  const { brief, kind, source_id: id } = item;
  const names = /^Exports to name: (.*?)(?: and \d+ more)?\.$/m.exec(brief)?.[1].split(', ') ?? [];
  const exports =
    names.length > 0 ? `It exports ${names.map((name) => `\`${name}\``).join(', ')}.` : 'It exports nothing.';
  const purpose = `It adds up the numbers of one order for the part ${id.replace('.', '-')} of the shop.`;
  if (kind === 'chunk') return `${purpose} ${exports} Nothing here keeps any state.\n`;
  const start = `${headerOf(item)}\n# ${JSON.stringify(item.source_path)}\n\n`;
  if (brief.includes('Shape: short')) return `${start}${purpose} ${exports}\n`;
  const links = brief.match(/^- \[.*\)$/gm) ?? [];
  const sections =
    kind === 'folder'
      ? {
          Purpose: purpose,
          Contents: links.map((link) => `${link} is one part.`).join('\n'),
          'How the parts work together': 'Each part hands its total to the next one.',
        }
      : {
          Purpose: purpose,
          'Exports and entry points': exports,
          'Control flow': 'One pass adds each position in turn, with a default where the list is short.',
          'State and data': 'The running total is local to each call.',
          Dependencies: 'None.',
          'Side effects': 'None.',
          Tests: 'No test covers it.',
          Risks: 'Positions past the limit are dropped in silence.',
          Unknowns: 'None.',
          'Remaking or changing it': 'Keep the limit equal to the number of positions that are added.',
        };
  return (
    start +
    Object.entries(sections)
      .map(([heading, body]) => `## ${heading}\n\n${body}\n`)
      .join('\n')
  );
}

/** Calls one of stoa's tools, over MCP or the command line. */
export type Caller = Awaited<ReturnType<typeof connect>>['call'];

/** Claims, writes and submits all that is ready, and gives the items. */
export async function submitReady(repo: Folder, call: Caller, worker = 'w') {
  const done: Item[] = [];
  for (;;) {
    const { items } = await call('claimWork', { worker, limit: 100 });
    if (items.length === 0) return done;
    for (const item of items) {
      repo.write({ [item.target_artifact]: noteFor(item) });
      const { problems } = await call('submitWork', { worker, sourceId: item.source_id });
      if (problems.length > 0) throw new Error(`${item.source_path} was refused: ${JSON.stringify(problems)}`);
      done.push(item);
    }
  }
}

/** Plays workers and master until nothing is left, and gives the paths that a worker had to do. */
export async function finish(repo: Folder, call: Caller) {
  const worked: string[] = [];
  for (;;) {
    const submitted = await submitReady(repo, call);
    worked.push(...submitted.map((item) => item.source_path));
    const { items } = await call('listReviews', { limit: 100 });
    if (items.length === 0) return worked;
    for (const item of items) {
      const { mark, problems } = await call('reviewWork', { sourceId: item.source_id, accept: true });
      if (mark !== '[x]') throw new Error(`${item.source_path} was not accepted: ${JSON.stringify(problems)}`);
    }
  }
}

export function manifestOf(repo: Folder, root = 'Docs/learn') {
  const columns = [
    'source_id',
    'source_path',
    'source_hash',
    'subset_id',
    'group_id',
    'chunk_set_id',
    'target_artifact',
    'status',
  ];
  return parseTsv(repo.read(`${root}/source_manifest.tsv`), columns, 'the manifest').map(({ cells }) => cells);
}

/** The checklist, as each path's mark. */
export function marksOf(repo: Folder, root = 'Docs/learn'): Record<string, string> {
  const lines = repo.read(`${root}/learn_checklist.md`).trimEnd().split('\n');
  return Object.fromEntries(lines.map((line) => [line.slice(6), line.slice(2, 5)]));
}

/** Each file under a folder, by the hash of its bytes. */
export function hashesUnder(repo: Folder, folder = 'Docs/learn'): Record<string, string> {
  const files = readdirSync(repo.path(folder), { recursive: true, withFileTypes: true }).filter((each) =>
    each.isFile(),
  );
  const paths = files.map((file) => `${file.parentPath}/${file.name}`);
  return Object.fromEntries(
    paths.map((path) => [
      path.slice(repo.root.length + 1),
      createHash('sha256').update(readFileSync(path)).digest('hex'),
    ]),
  );
}

/** A repository with its scope locked, and the real server on it. */
export async function lockedProject(files: Record<string, string | Buffer> = SOURCES, request = {}) {
  const repo = makeRepo(files);
  const { call } = await connect(repo.root);
  const locked = await call('lockManifest', { scope: ['.'], ...request });
  return { repo, call, locked };
}

export const kindsOf = ({ problems }) => [...new Set(problems.map(({ kind }) => kind))];
