// How often the keep rule is wrong, beside "keep if one sample is better". `--decisions N` sets the size of the real part.
import { spawn } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { compare, ofOneTree, type Samples } from '../mcp-server/src/refine/objective/keep-rule.ts';
import { middle, sumOfSquares } from '../mcp-server/src/refine/objective/statistics.ts';
import { option, report, scale, timed } from './measure.ts';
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
  decisions: number,
  attemptsInLoop: number,
  newRun: () => Run,
  hasTarget = true,
): Promise<void> {
  const tallies = [1, 0.9].map((work) => ({ work, kept: 0, keptByOne: 0, runs: 0 }));
  let [run, history] = [newRun(), [] as Samples[]];
  for (let at = 0; at < 2 * decisions; at++) {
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
  }
  for (const { work, kept, keptByOne, runs } of tallies) {
    const what = work === 1 ? 'no change' : '10% gain';
    const target = hasTarget ? (work === 1 ? { atMost: 2 } : { atLeast: 90 }) : {};
    const detail = `one sample: ${((100 * keptByOne) / decisions).toFixed(1)}%; ${decisions} decisions`;
    report(`${name}: ${what}, kept`, (100 * kept) / decisions, { unit: '%', ...target, detail });
    report(`${name}: ${what}, runs`, runs / decisions, { unit: '', ...(hasTarget && { atMost: 12 }) });
  }
}

const random = seededRandom(SEED);
for (const [name, makeNoise] of Object.entries(NOISES)) {
  const newRun = (): Run => {
    const noise = makeNoise(random, LEVEL);
    return (work) => work * noise();
  };
  // Spikes come on top of the 5%, so the targets do not apply to them.
  await play(name, 5000 * scale, ATTEMPTS_IN_LOOP, newRun, name !== 'spiky');
  if (name === 'normal') await play('normal, first attempt', 5000 * scale, 1, newRun);
}

// A real program that times itself, while other processes keep every core busy half of the time.
const PROGRAM = `const { deflateSync } = require('node:zlib');
const text = Buffer.from(Object.getOwnPropertyNames(globalThis).join(' ').repeat(20) + process.config.variables);
const start = performance.now();
for (let round = 0; round < Number(process.argv[1]); round++) deflateSync(text);
console.log(performance.now() - start);`;
const BURSTS = `const work = () => { for (const end = Date.now() + Math.random() * 20; Date.now() < end; ); setTimeout(work, Math.random() * 20); };
process.stdin.on('close', () => process.exit()).resume(); work();`;
const ROUNDS = 300;

const decisions = Number(option('decisions') ?? 100 * scale);
if (decisions === 0) process.exit();
const load = Array.from({ length: availableParallelism() }, () =>
  spawn(process.execPath, ['-e', BURSTS], { stdio: ['pipe', 'ignore', 'ignore'] }),
);
const unchanged: number[] = [];
await play('real program', decisions, ATTEMPTS_IN_LOOP, () => (work) => {
  const value = Number(timed([process.execPath, '-e', PROGRAM, String(ROUNDS * work)]).stdout);
  if (work === 1) unchanged.push(value);
  return value;
});
for (const child of load) child.kill();
const noise = Math.sqrt(sumOfSquares(unchanged) / (unchanged.length - 1)) / middle(unchanged);
report('real program: its noise, where the targets assume 5%', 100 * noise, {
  unit: '%',
  detail: `median ${middle(unchanged).toFixed(0)} ms`,
});
