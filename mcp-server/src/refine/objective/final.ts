// Measures the best tree against the start once more. The samples that got it kept were partly luck.
import type { ToolContext } from '../../workflow/tool.ts';
import { Benchmark, RunFailed } from './benchmark.ts';
import { type Measure, measureGain } from './keep-rule.ts';
import type { BenchmarkRecord, Figures } from './record.ts';
import { baselineValue, bestTree, bestValue, type Optimising } from './standing.ts';

const PAIRS = 12;

async function sample(loop: Optimising, measure: Measure): Promise<Figures> {
  const { objective, benchmark } = loop;
  if (benchmark.isExact) {
    const once = await measureGain(objective, 1, measure);
    if (once.reference[0] === baselineValue(loop) && once.candidate[0] === bestValue(loop)) return once;
  }
  return measureGain(objective, objective.repeats ?? PAIRS, measure);
}

export async function measureFinal(context: ToolContext, loop: Optimising): Promise<BenchmarkRecord['final']> {
  const pair = { reference: loop.treeAtStart ?? '', candidate: bestTree(loop) };
  try {
    return await new Benchmark(context, loop, loop.benchmark, 'end').onBoth(pair, (measure) => sample(loop, measure));
  } catch (error) {
    if (!(error instanceof RunFailed)) throw error;
    const tree = error.side === 'reference' ? 'starting' : 'best';
    return {
      reference: [],
      candidate: [],
      problem: `the benchmark gave no value on the ${tree} tree: ${error.message}`,
    };
  }
}
