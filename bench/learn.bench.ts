// The lock against `git hash-object`, one item's work at two sizes of manifest, and the memory of a large lock.
// `--repos FOLDER` measures accuracy on real repositories instead.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { Claimed } from '../mcp-server/src/learn/queue/work/claim.ts';
import { measureRepositories } from './learn/real-repositories.ts';
import {
  benchEnv,
  inTurns,
  option,
  report,
  scale,
  scratchFolder,
  stoaCommandLine,
  timed,
  timedStoa,
} from './measure.ts';

const FILES = Math.round(10_000 * scale);
const FILES_PER_FOLDER = 25;

/** From one to nine KiB, about what a source file has. */
function sourceOf(file: number): string {
  const step = (at: number): string =>
    `function step${at}(input) {\n  const limit = ${file * 31 + at};\n  if (input.size > limit) return limit;\n  return input.size * ${at};\n}\n`;
  const steps = Array.from({ length: 10 + ((file * 7) % 70) }, (_, at) => step(at));
  return `${steps.join('\n')}\nexport const run${file} = step0;\n`;
}

function generateRepository(files: number): { cwd: string; paths: string } {
  const cwd = scratchFolder();
  const paths = Array.from({ length: files }, (_, file) => {
    const folder = Math.floor(file / FILES_PER_FOLDER);
    const path = `src/area${Math.floor(folder / 20)}/part${folder}/file${file}.js`;
    if (file % FILES_PER_FOLDER === 0) mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), sourceOf(file));
    return `${path}\n`;
  }).join('');
  timed(['git', 'init', '-q'], { cwd });
  timed(['git', 'update-index', '--add', '--info-only', '--stdin'], { cwd, input: paths });
  return { cwd, paths };
}

function unlock(cwd: string): void {
  for (const output of ['Docs', '.git/stoa']) rmSync(join(cwd, output), { recursive: true, force: true });
}

function lock(cwd: string): ReturnType<typeof timedStoa> {
  unlock(cwd);
  return timedStoa(['learn', 'init', '.'], { cwd });
}

function noteFor({ source_path: path, source_hash: hash }: Claimed['items'][number]): string {
  const name = `run${/(\d+)\.js$/.exec(path)?.[1]}`;
  const sections = {
    Purpose: 'It caps the size of an input at a fixed limit for each step.',
    'Exports and entry points': `The only export is \`${name}\`, which is \`step0\` under another name.`,
    'Control flow': 'Each step returns its limit for a larger input, and otherwise a multiple of the size.',
    'State and data': 'None.',
    Dependencies: 'None.',
    'Side effects': 'None.',
    Tests: 'No test covers it.',
    Risks: 'Every step but the first is unused.',
    Unknowns: 'None.',
    'Remaking or changing it': 'Keep the export and its limit as they are.',
  };
  const body = Object.entries(sections).map(([heading, text]) => `## ${heading}\n\n${text}\n`);
  return `---\nsource_path: ${path}\nsource_hash: ${hash}\n---\n# ${path}\n\n${body.join('\n')}`;
}

/** A running server, and the time that it takes to lock, or to claim, submit and review one file. */
async function serve(
  cwd: string,
): Promise<{ lock(): Promise<number>; oneItem(): Promise<number>; close(): Promise<void> }> {
  const [command, ...args] = stoaCommandLine('server');
  const client = new Client({ name: 'stoa-bench', version: '0' });
  await client.connect(new StdioClientTransport({ command, args, cwd, env: benchEnv as Record<string, string> }));
  const call = async <Answer>(name: string, input: Record<string, unknown>): Promise<Answer> => {
    const { isError, content, structuredContent } = await client.callTool({ name, arguments: input });
    if (isError) throw new Error(JSON.stringify(content));
    return structuredContent as Answer;
  };
  const oneItem = async (): Promise<number> => {
    const startedAt = performance.now();
    const [item] = (await call<Claimed>('claimWork', { worker: 'w', limit: 1 })).items;
    if (!item) throw new Error('Nothing was left to claim.');
    writeFileSync(join(cwd, item.target_artifact), noteFor(item));
    await call('submitWork', { worker: 'w', sourceId: item.source_id });
    const { mark } = await call<{ mark: string }>('reviewWork', { sourceId: item.source_id, accept: true });
    if (mark !== '[x]') throw new Error(`${item.source_path} was not accepted.`);
    return performance.now() - startedAt;
  };
  const lockAll = async (): Promise<number> => {
    unlock(cwd);
    const startedAt = performance.now();
    await call('lockManifest', { scope: ['.'] });
    return performance.now() - startedAt;
  };
  return { lock: lockAll, oneItem, close: () => client.close() };
}

const count = (files: number): string => files.toLocaleString('en-US');

async function measureSpeed(): Promise<void> {
  const [small, large] = [generateRepository(FILES / 10), generateRepository(FILES)];
  const servers = { small: await serve(small.cwd), large: await serve(large.cwd) };
  const locking = await inTurns(5, {
    git: () => timed(['git', 'hash-object', '--stdin-paths'], { cwd: large.cwd, input: large.paths }).ms,
    server: servers.large.lock,
    'command line': () => lock(large.cwd).ms,
  });
  for (const via of ['command line', 'server'] as const) {
    report(`Lock ${count(FILES)} files (${via}), against git hash-object`, locking[via] / locking.git, {
      atMost: 3,
      detail: `${locking[via].toFixed(0)} ms against ${locking.git.toFixed(0)} ms`,
    });
  }

  lock(small.cwd);
  const working = await inTurns(61, { small: servers.small.oneItem, large: servers.large.oneItem });
  await Promise.all([servers.small.close(), servers.large.close()]);
  report(
    `Claim, submit and review at ${count(FILES)} files, against ${count(FILES / 10)}`,
    working.large / working.small,
    {
      atMost: 2,
      detail: `${working.large.toFixed(1)} ms against ${working.small.toFixed(1)} ms`,
    },
  );

  // Memory is measured at one size, which the largest scale reaches.
  const hugeFiles = Math.min(FILES * 10, 100_000);
  const huge = lock(hugeFiles === FILES ? large.cwd : generateRepository(hugeFiles).cwd);
  report(`Peak memory of a lock of ${count(hugeFiles)} files`, huge.peakMb, {
    unit: ' MB',
    atMost: 1000,
    detail: `${(huge.ms / 1000).toFixed(1)} s`,
  });
}

const repositories = option('repos');
if (repositories) measureRepositories(repositories);
else await measureSpeed();
