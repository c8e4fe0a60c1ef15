// The objective's part of a report.
import { stoaCommand } from '../../platform/plugin-root.ts';
import { plural } from '../../platform/text.ts';
import type { Fact } from '../../view/blocks.ts';
import { type Inline, prose } from '../../view/inline.ts';
import type { Loop } from '../loop.ts';
import { describeObjective } from './briefing.ts';
import { DECISIONS } from './record.ts';
import { baselineValue, bestValue, describeGain, formatValue, hasGain, lastKept, medianOf } from './standing.ts';

function result(loop: Loop): Inline {
  const { benchmark, end } = loop;
  const show = (value: number | null): string => formatValue(loop, value);
  const kept = lastKept(loop);
  if (!benchmark) return 'The start was not measured.';
  if (kept < 0) return `No gain${end ? '' : ' so far'}. The start, at ${show(baselineValue(loop))}, is the best tree.`;
  const { final } = benchmark;
  if (!final || final.problem) {
    const cause = final?.problem ?? 'the loop was cancelled';
    const again = end
      ? `The two were not measured against each other, as ${cause}.`
      : 'At the end the two are measured against each other.';
    return `${show(baselineValue(loop))} at the start, and ${show(bestValue(loop))} at iteration ${kept}. ${again}`;
  }
  const figures = `${show(medianOf(final.reference))} → ${show(medianOf(final.candidate))}, ${describeGain(final)}`;
  const method = `Iteration ${kept} was measured against the start once more, in ${plural(final.candidate.length, 'fresh run')} each.`;
  return [
    { text: figures, tone: hasGain(loop) ? 'good' : 'warn' },
    `. ${method}`,
    !hasGain(loop) && ' That does not confirm a gain.',
  ];
}

export function objectiveFacts(loop: Loop): Fact[] {
  if (!loop.objective) return [];
  const count = (decision: string): number =>
    loop.iterations.filter(({ attempt }) => attempt?.decision === decision).length;
  const restore = stoaCommand('refine restore N');
  const canRestore = loop.iterations.length > count('kept') ? `. \`${restore}\` brings any of them back.` : '';
  return [
    ['Objective', prose(describeObjective(loop))],
    ['Result', result(loop)],
    ['Attempts', prose(DECISIONS.map((decision) => `${count(decision)} ${decision}`).join(', ') + canRestore)],
  ];
}
