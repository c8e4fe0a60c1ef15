import { plural, truncate } from '../../platform/text.ts';
import { clock, compact, dollars, number, spend } from '../../view/format.ts';
import type { Audit } from '../audit.ts';
import type { Signal } from '../model.ts';

export const SIGNAL_TITLES: Record<Signal['kind'], string> = {
  'idle-streak': 'Idle streak',
  'spent-since-saturation': 'Spent since saturation',
  rework: 'Rework',
  oscillation: 'Oscillation',
  'slow-decay': 'Slow decay',
  'repeated-error': 'Repeated error',
  'schedule-mismatch': 'Schedule mismatch',
  'tokens-per-line': 'Tokens per surviving line',
};

/** For an idle loop the cost is the whole story, so it comes first. */
export function leadOf({ judgement, totals, loop }: Audit): string | null {
  if (judgement.verdict !== 'idle' || !totals.tokens) return null;
  const soFar = `This loop has cost ${spend(totals.cost_usd, totals.tokens.total)} so far without changing a file or reporting a finding`;
  if (totals.tokens_per_day === null) return `${soFar}.`;
  return `${soFar}, and ${loop?.state === 'active' ? 'will' : 'would'} cost about ${spend(totals.cost_per_day_usd, totals.tokens_per_day)} per further day.`;
}

export function factsOf({
  auditedAt,
  loop,
  classification,
  iterations,
  totals,
}: Audit): [label: string, value: string][] {
  if (!loop && iterations.length === 0) return [['Audited', auditedAt]];
  const unfinished = ['running', 'failed', 'interrupted'].flatMap((kind) => {
    const count = iterations.filter(({ status }) => status === kind).length;
    return count > 0 ? `${count} ${kind}` : [];
  });
  const unknown =
    totals.loc_unknown_iterations > 0 ? ` (and unknown in ${plural(totals.loc_unknown_iterations, 'iteration')})` : '';
  const daily =
    totals.cost_per_day_usd !== null && loop?.state === 'active'
      ? `; about ${dollars(totals.cost_per_day_usd)} per further day`
      : '';
  const starts = iterations.flatMap(({ started_at }) => started_at ?? []).sort();
  const [first, last] = [starts[0], starts.at(-1)];
  const facts: ([string, string] | null)[] = [
    ['Audited', auditedAt],
    loop
      ? [
          'Loop',
          `${loop.schedule ?? 'schedule unknown'} (${loop.state})${loop.prompt && `: ${truncate(loop.prompt, 120)}`}`,
        ]
      : ['Source', 'git alone, so tasks, tools, time and cost are unknown'],
    ['Arc type', classification.arc_type],
    ['Arc-type rationale', classification.rationale],
    ['Iterations', number(totals.iterations) + (unfinished.length > 0 ? ` (${unfinished.join(', ')})` : '')],
    first && last ? ['Ran', first === last ? first : `${first} to ${last}`] : null,
    ['Total LOC delta', `+${number(totals.loc_added)} / -${number(totals.loc_removed)}${unknown}`],
    ['Total duration', clock(totals.duration_s)],
    totals.tokens && ['Total cost', `${dollars(totals.cost_usd)} for ${compact(totals.tokens.total)} tokens${daily}`],
  ];
  return facts.filter((fact) => fact !== null);
}
