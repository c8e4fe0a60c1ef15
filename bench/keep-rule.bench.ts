// How often the keep rule is wrong, beside "keep if one sample is better". `--seconds N` sets each real row's time.
import { spawn } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { deflateSync } from 'node:zlib';
import { median } from '../mcp-server/src/platform/numbers.ts';
import { compare, ofOneTree, type Samples } from '../mcp-server/src/refine/objective/keep-rule.ts';
import { sumOfSquares } from '../mcp-server/src/refine/objective/statistics.ts';
import { option, report, scale } from './measure.ts';
import { NOISES, seededRandom } from './refine/noise.ts';

/** One run of a tree that does `work` times the work of the starting tree. */
type Run = (work: number) => number;

const LEVEL = 0.05;
const ATTEMPTS_IN_LOOP = 20;
// As in a loop: the runs of the starting tree, and the comparisons that the noise is learnt from.
const BASELINE_RUNS = 8;
const NOISE_MEMORY = 8;
const SEED = 20_270_101;

/** Plays loops whose attempts in turn change nothing and gain 10%. */
async function play(
  name: string,
  isEnough: (decisions: number) => boolean,
  attemptsInLoop: number,
  newRun: () => Run,
): Promise<void> {
  const tallies = [1, 0.9].map((work) => ({ work, kept: 0, keptByOne: 0, runs: 0 }));
  let [run, history] = [newRun(), [] as Samples[]];
  let decisions = 0;
  for (let at = 0; at % 2 === 1 || !isEnough(decisions); at++) {
    if (at % attemptsInLoop === 0) {
      run = newRun();
      history = [ofOneTree(Array.from({ length: BASELINE_RUNS }, () => run(1)))];
    }
    const tally = tallies[at % 2];
    if (!tally) continue;
    const result = await compare({ direction: 'minimize' }, history.slice(-NOISE_MEMORY), async (side) =>
      run(side === 'candidate' ? tally.work : 1),
    );
    history.push(result);
    tally.kept += Number(result.finding === 'better');
    tally.keptByOne += Number((result.candidate[0] ?? 0) < (result.reference[0] ?? 0));
    tally.runs += 2 * result.candidate.length;
    decisions += at % 2;
  }
  for (const { work, kept, keptByOne, runs } of tallies) {
    const what = work === 1 ? 'no change' : '10% gain';
    const target = work === 1 ? { atMost: 2 } : { atLeast: 90 };
    const detail = `one sample: ${((100 * keptByOne) / decisions).toFixed(1)}%; ${decisions} decisions`;
    report(`${name}: ${what}, kept`, (100 * kept) / decisions, { unit: '%', ...target, detail });
    report(`${name}: ${what}, runs`, runs / decisions, { unit: '', atMost: 12 });
  }
}

const random = seededRandom(SEED);
for (const [name, makeNoise] of Object.entries(NOISES)) {
  const newRun = (): Run => {
    const noise = makeNoise(random, LEVEL);
    return (work) => work * noise();
  };
  const isEnough = (decisions: number): boolean => decisions >= 5000 * scale;
  await play(name, isEnough, ATTEMPTS_IN_LOOP, newRun);
  if (name === 'normal') await play('normal, first attempt', isEnough, 1, newRun);
}

// Real work is timed, while other processes keep every core busy half of the time.
const BURSTS = `const work = () => { for (const end = Date.now() + Math.random() * 20; Date.now() < end; ); setTimeout(work, Math.random() * 20); };
process.stdin.on('close', () => process.exit()).resume(); work();`;
const TEXT = Buffer.from(Array.from({ length: 1000 }, random).join(' '));
const ROUNDS = 50;
const CLOCKS = {
  'wall time': () => performance.now(),
  'CPU time': () => (process.cpuUsage().user + process.cpuUsage().system) / 1000,
};

const load = Array.from({ length: availableParallelism() }, () =>
  spawn(process.execPath, ['-e', BURSTS], { stdio: ['pipe', 'ignore', 'ignore'] }),
);
for (const [clockName, clock] of Object.entries(CLOCKS)) {
  const name = `zlib, ${clockName}`;
  const end = Date.now() + 1000 * Number(option('seconds') ?? 75 * scale);
  const unchanged: number[] = [];
  const run: Run = (work) => {
    const start = clock();
    for (let round = 0; round < ROUNDS * work; round++) deflateSync(TEXT);
    const value = clock() - start;
    if (work === 1) unchanged.push(value);
    return value;
  };
  await play(
    name,
    () => Date.now() > end,
    ATTEMPTS_IN_LOOP,
    () => run,
  );
  const noise = Math.sqrt(sumOfSquares(unchanged) / (unchanged.length - 1)) / median(unchanged);
  const detail = `median ${median(unchanged).toFixed(0)} ms`;
  report(`${name}: noise, where the targets assume 5%`, 100 * noise, { unit: '%', detail });
}
for (const child of load) child.kill();
