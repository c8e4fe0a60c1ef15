import { plural, truncate } from '../../platform/text.ts';
import type { Blocks } from '../../view/blocks.ts';
import { measured, number } from '../../view/format.ts';
import type { Audit } from '../audit.ts';
import { recordsOf } from '../metric/series.ts';

const LISTED_RECORDS = 8;

/** The loop's own measure: its figures, the best so far as a chart, and the latest runs that set a new best. */
export function metricBlocks({ metric, series }: Audit): Blocks {
  if (!metric || !series) return [];
  const { name, first, best, runs, kept, crashed } = metric;
  const records = recordsOf(series.runs, metric.direction === 'maximize');
  const isRecord = new Set(records.map(({ iteration }) => iteration));
  const change =
    first === 0 || best === first
      ? ''
      : ` (${best > first ? '+' : ''}${(((best - first) / Math.abs(first)) * 100).toFixed(1)}%)`;
  const basis = metric.keep_basis === 'marked' ? 'are marked as kept' : 'set a new best';
  return [
    {
      facts: [
        ['Metric', `${name}, from ${metric.source}; ${metric.direction === 'maximize' ? 'more' : 'less'} is better`],
        ['First', measured(first)],
        ['Best', `${measured(best)}${change}, in iteration ${metric.best_iteration}`],
        ['Since the best', plural(metric.since_best, 'iteration')],
        ['Keep rate', `${Math.round(metric.keep_rate * 100)}%: ${number(kept)} of ${plural(runs, 'run')} ${basis}`],
        crashed > 0 && ['Crashed', plural(crashed, 'run')],
      ],
    },
    {
      chart: 'progress',
      title: `Best ${name} so far`,
      format: measured,
      attempts: series.runs.map(({ iteration, value, mark, label }) => ({
        at: iteration,
        value,
        kept: isRecord.has(iteration),
        decision: isRecord.has(iteration) ? 'new best' : value === null ? (mark ?? 'no value') : 'no gain',
        note: label,
      })),
    },
    records.some(({ label }) => label) && {
      table: ['Iter', name, records.length > LISTED_RECORDS ? `The last ${LISTED_RECORDS} new bests` : 'New best'],
      rows: records
        .slice(-LISTED_RECORDS)
        .map(({ iteration, value, label }) => [String(iteration), measured(value), truncate(label, 60)]),
      padded: true,
    },
  ];
}
