// Measures the starting tree: its value, and how much that varies from run to run.
import { Refusal } from '../../platform/errors.ts';
import { median } from '../../platform/numbers.ts';
import type { ToolContext } from '../../workflow/tool.ts';
import type { Loop } from '../loop.ts';
import { Benchmark, RunFailed, START } from './benchmark.ts';
import type { BenchmarkRecord } from './record.ts';
import type { Objective } from './settings.ts';
import { formatPercent, formatValue } from './standing.ts';
import { sumOfSquares } from './statistics.ts';
import { metricNames } from './value.ts';

const RUNS = { quick: 8, slow: 3 };
const SLOW_MS = 30_000;
const VERY_NOISY = 0.15;
/** A short number, such as 12 ms, can repeat by chance, so it must do so more often to count as exact. */
const EQUAL_RUNS = { long: 2, short: 5 };
const LONG_DIGITS = 5;

function equalRunsNeeded(value: number): number {
  const digits = String(Math.abs(value))
    .replace(/e.*|\./g, '')
    .replace(/^0+/, '');
  return digits.length >= LONG_DIGITS ? EQUAL_RUNS.long : EQUAL_RUNS.short;
}

function noiseWarning(loop: Loop, baseline: number[]): string | false {
  const noise = Math.sqrt(sumOfSquares(baseline) / (baseline.length - 1)) / Math.abs(median(baseline));
  const range = [Math.min(...baseline), Math.max(...baseline)].map((value) => formatValue(loop, value)).join(' to ');
  const amount = Number.isFinite(noise) ? `, a noise of about ${formatPercent(noise)}` : '';
  return (
    noise > VERY_NOISY &&
    `The benchmark is very noisy: the same code gave ${range}${amount}. Only gains well above that can be told from chance. A longer workload or a quieter machine would help.`
  );
}

async function sample(benchmark: Benchmark, objective: Objective, warnings: Set<string>): Promise<BenchmarkRecord> {
  const first = await benchmark.run();
  const names = objective.time || objective.pattern ? [] : metricNames(first);
  const [metricName] = names;
  benchmark.record.metricName = metricName;
  if (names.length > 1)
    warnings.add(
      `The benchmark prints several METRIC lines. The first, ${metricName}, is the objective; --pattern chooses another.`,
    );
  const isSlow = first.durationMs > SLOW_MS;
  if (isSlow && !objective.repeats)
    warnings.add(
      'The benchmark is slow, and a decision takes about ten runs of it. --repeats and --min-gain make do with fewer.',
    );
  const runs = objective.repeats ?? (isSlow ? RUNS.slow : RUNS.quick);
  const value = benchmark.read(first);
  const baseline = [value];
  const needed = Math.max(2, Math.min(runs, equalRunsNeeded(value)));
  const isExact = (): boolean =>
    !objective.time && baseline.length >= needed && baseline.every((each) => each === value);
  while (baseline.length < runs && !isExact()) baseline.push(await benchmark.value());
  const form = benchmark.hasChangedForm ? undefined : benchmark.record.form;
  return { baseline, isExact: isExact(), metricName, form, slowestMs: first.durationMs };
}

export async function measureBaseline(
  context: ToolContext,
  loop: Loop & { objective: Objective },
  warnings: Set<string>,
): Promise<BenchmarkRecord> {
  const { objective } = loop;
  try {
    const record = await sample(new Benchmark(context, loop, {}, START), objective, warnings);
    const noisy = record.baseline.length > 1 && noiseWarning(loop, record.baseline);
    if (noisy) warnings.add(noisy);
    if (objective.repeats === 1 && !objective.minGain)
      warnings.add('With --repeats 1 and no --min-gain, one lucky run is enough for an attempt to be kept.');
    return record;
  } catch (error) {
    if (!(error instanceof RunFailed)) throw error;
    const advice = error.message.startsWith('it printed no')
      ? ' Have it print a number or a line "METRIC name=value", or use --pattern or --time.'
      : '';
    const where = loop.worktree ? 'in a worktree of the last commit' : 'on the tree as it is';
    throw new Refusal(
      `The loop did not start, because \`${objective.command}\` gives no value ${where}: ${error.message}.${advice}\n${error.output}`.trim(),
    );
  }
}
