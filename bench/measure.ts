import { type SpawnSyncOptions, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { median } from '../mcp-server/src/platform/numbers.ts';
import { launcherPath } from '../mcp-server/src/platform/plugin-root.ts';

/** The value after `--name` on the benchmark's command line, such as a peer's path. */
export function option(name: string): string | undefined {
  const at = process.argv.indexOf(`--${name}`);
  return at < 0 ? undefined : process.argv[at + 1];
}

/** The value after each `--name`. */
export function options(name: string): string[] {
  return process.argv.filter((_, at) => process.argv[at - 1] === `--${name}`);
}

/** `--scale 10` makes every input ten times its usual size. */
export const scale = Number(option('scale') ?? 1);

const scratchRoot = realpathSync(mkdtempSync(join(tmpdir(), 'stoa-bench-')));
process.on('exit', () => rmSync(scratchRoot, { recursive: true, force: true }));

export function scratchFolder(): string {
  return mkdtempSync(join(scratchRoot, 'work-'));
}

/** A bare environment: variables such as NODE_EXTRA_CA_CERTS slow every Node start and would flatter the ratios. */
export const benchEnv: NodeJS.ProcessEnv = { PATH: process.env.PATH, HOME: scratchFolder(), LANG: 'C.UTF-8' };

export type CommandLine = [program: string, ...args: string[]];

export function stoaCommandLine(...args: string[]): CommandLine {
  return [process.execPath, launcherPath(), ...args];
}

export interface Measured {
  ms: number;
  stdout: string;
}

/** Runs a command to its end and times it. An exit code outside `okExits` stops the benchmark. */
export function timed([program, ...args]: CommandLine, options: SpawnSyncOptions = {}, okExits = [0]): Measured {
  const startedAt = performance.now();
  const run = spawnSync(program, args, { env: benchEnv, maxBuffer: 1 << 30, ...options });
  const ms = performance.now() - startedAt;
  if (run.status === null || !okExits.includes(run.status)) {
    throw new Error(`${[program, ...args].join(' ')} failed: ${run.error ?? run.stderr}`);
  }
  return { ms, stdout: String(run.stdout) };
}

/** Times a stoa command, and reads its peak resident memory, worker threads included. */
export function timedStoa(args: string[], options: SpawnSyncOptions = {}): Measured & { peakMb: number } {
  const probe = join(scratchFolder(), 'probe.cjs');
  const report = `require('node:fs').writeFileSync(__filename + '.kb', String(process.resourceUsage().maxRSS))`;
  writeFileSync(probe, `process.on('exit', () => ${report});`);
  const measured = timed([process.execPath, '--require', probe, launcherPath(), ...args], options);
  return { ...measured, peakMb: Number(readFileSync(`${probe}.kb`, 'utf8')) / 1024 };
}

/**
 * The median of each measurement. They take turns, so that a busy moment falls on all alike. A turn keeps the
 * fastest of `tries` in a row: a virtual machine hands out idle memory slowly, which can triple a peer's first.
 */
export async function inTurns<Name extends string>(
  rounds: number,
  measurements: Record<Name, () => number | Promise<number>>,
  tries = 2,
): Promise<Record<Name, number>> {
  const names = Object.keys(measurements) as Name[];
  const samples = new Map(names.map((name): [Name, number[]] => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const name of names) {
      let fastest = Infinity;
      for (let tried = 0; tried < tries; tried++) fastest = Math.min(fastest, await measurements[name]());
      samples.get(name)?.push(fastest);
    }
  }
  return Object.fromEntries(names.map((name) => [name, median(samples.get(name) ?? [])])) as Record<Name, number>;
}

/** Prints one figure beside its target. */
export function report(
  what: string,
  value: number,
  { unit = '×', atMost, atLeast, detail }: { unit?: string; atMost?: number; atLeast?: number; detail?: string },
): void {
  const met = value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity);
  const bound = atMost === undefined ? atLeast !== undefined && `≥ ${atLeast}` : `≤ ${atMost}`;
  const target = bound ? `  target ${bound}${unit}: ${met ? 'met' : 'MISSED'}` : '';
  console.log(
    `${what.padEnd(58)} ${value.toFixed(value < 100 ? 2 : 0)}${unit}${target}${detail ? `  (${detail})` : ''}`,
  );
}
