// Generated transcripts, and a run of stoa over transcripts beside ccusage.
import { copyFileSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pluginRoot } from '../mcp-server/src/platform/plugin-root.ts';
import { Recording, transcriptPath } from '../test/arc/recorded.ts';
import { benchEnv, inTurns, option, report, scale, scratchFolder, timed, timedStoa } from './measure.ts';

const MEGABYTE = 1 << 20;
export const GENERATED_MB = 500 * scale;
const TOTAL_BYTES = GENERATED_MB * MEGABYTE;
const SESSION_BYTES = 20 * MEGABYTE;
const JOB = '0a1b2c3d';
const CCUSAGE = option('ccusage') ?? join(pluginRoot(), 'bench', 'node_modules', '.bin', 'ccusage');

export const source = (seed: number, lines: number): string =>
  Array.from({ length: lines }, (_, line) => `  const value${line} = compute("item ${seed + line}", options);\n`).join(
    '',
  );

/** A turn of ordinary work, with the client's copies of each request. Returns the bytes of its subagent. */
function work(session: Recording, turn: number): number {
  const name = `src/module-${turn % 200}.ts`;
  const [before, request] = [source(turn, 120), { message: { role: 'user', content: source(turn, 40) } }];
  const left = 50 - (turn % 50);
  const problems = Array.from({ length: left }, (_, line) => `${name}:${line}:3  error  Unused value  no-unused\n`);
  for (let file = 0; file < 3; file++) session.read(name, source(turn + file, 150)).aside('api-request-blob', request);
  session.ran('npm run lint', `${problems.join('')}\n${left} problems (${left} errors, 0 warnings)`, 1);
  session.wrote(name, before + source(-turn, 8), before).aside('api-request-blob', request);
  session.ran('npm test', `${' ✓ a test of the module\n'.repeat(60)}Tests  60 passed (60)`);
  const agent = turn % 10 === 0 ? session.agent().read(name, before).end() : null;
  session.row({ attachment: { type: 'reminder', content: source(turn, 30) }, type: 'attachment' });
  session.end(turn % 10 === 0 ? 'Mended one module. All tests pass.' : 'Mended one module.').wait(580);
  return agent?.bytes ?? 0;
}

/** `loopShare` of the bytes are one loop's firings, and the rest are sessions that a person typed. */
export function writeTranscripts(home: string, project: string, loopShare: number): void {
  const loop = new Recording(transcriptPath(home, project), project);
  loop.now = Date.UTC(2026, 0, 1);
  loop.tool('CronCreate', { cron: '*/10 * * * *', prompt: 'Mend' }, { id: JOB, recurring: true });
  let [bytes, turn] = [0, 0];
  while (bytes + loop.bytes < TOTAL_BYTES * loopShare) {
    bytes += work(loop.fire(JOB, { cron: '*/10 * * * *', prompt: 'Mend' }), turn++);
  }
  for (bytes += loop.bytes; bytes < TOTAL_BYTES; ) {
    const session = new Recording(transcriptPath(home, project), project);
    while (session.bytes < SESSION_BYTES) bytes += work(session.prompt('Next'), turn++);
    bytes += session.bytes;
  }
}

/** Times `stoa ARGS` in `project`, on the transcripts of the client's home `home`. Gives its JSON and ccusage's tokens. */
export async function besideCcusage(
  args: string[],
  project: string,
  home: string,
): Promise<{ json: string; peerTokens: number }> {
  const state = scratchFolder();
  const options = { cwd: project, env: { ...benchEnv, CLAUDE_CONFIG_DIR: home, XDG_STATE_HOME: state } };
  let [peakMb, peerTokens] = [0, 0];
  const run = (): number => {
    const measured = timedStoa(args, options);
    peakMb = Math.max(peakMb, measured.peakMb);
    return measured.ms;
  };
  const { first, second, peer } = await inTurns(
    scale > 1 ? 1 : 3,
    {
      first: () => {
        rmSync(state, { recursive: true, force: true });
        return run();
      },
      second: run,
      peer: () => {
        const measured = timed([CCUSAGE, 'claude', 'daily', '--json', '--offline'], options);
        peerTokens = JSON.parse(measured.stdout).totals.totalTokens;
        return measured.ms;
      },
    },
    1,
  );
  report('  first run, against ccusage', first / peer, { atMost: 2, detail: `${first | 0} ms, ${peer | 0} ms` });
  report('  second run, against ccusage', second / peer, { atMost: 0.5, detail: `${second | 0} ms` });
  report('  peak memory', peakMb, { unit: ' MB', atMost: 300 });
  return { json: timedStoa([...args, '--json'], options).stdout, peerTokens };
}

export function reportTokens(own: number, peer: number): void {
  report("  tokens that differ from ccusage's total", Math.abs(own - peer), {
    unit: '',
    atMost: 0,
    detail: `of ${peer}`,
  });
}

/** A client home that holds a copy of each transcript under `folder`, filed as `project`'s. */
export function homeWith(folder: string, project: string): string {
  const home = scratchFolder();
  const own = dirname(transcriptPath(home, project));
  mkdirSync(own, { recursive: true });
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.jsonl'));
  for (const [index, name] of names.entries()) copyFileSync(join(folder, name), join(own, `${index}.jsonl`));
  return home;
}
