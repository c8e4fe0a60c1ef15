import type { ColumnChart } from '../../view/charts/model.ts';
import { compact, dollars } from '../../view/format.ts';
import type { Audit } from '../audit.ts';
import type { Iteration } from '../model.ts';

/** The chart of effective lines, and then those of findings and spending where the arc has any. */
export function chartsOf({ iterations, totals }: Audit): ColumnChart[] {
  const of = (pick: (iteration: Iteration) => number | null): (number | null)[] => iterations.map(pick);
  const chart = (title: string, series: ColumnChart['series']): ColumnChart => ({
    chart: 'columns',
    title,
    step: 'iter',
    labels: iterations.map(({ iteration }) => String(iteration)),
    remarks: iterations.map(({ status }) => (status === 'finished' ? undefined : status)),
    series,
    counts: true,
    format: compact,
  });
  const charts = [
    chart('Effective lines per iteration', [{ name: 'effective lines', values: of((each) => each.loc_effective) }]),
  ];
  if (iterations.some((each) => each.new_findings || each.findings_patched)) {
    charts.push(
      chart('Findings', [
        { name: 'new', tone: 'bad', values: of((each) => each.new_findings) },
        { name: 'patched', tone: 'good', values: of((each) => each.findings_patched) },
        { name: 'backlog', tone: 'muted', asLine: true, values: of((each) => each.backlog) },
      ]),
    );
  }
  if (totals.cost_usd !== null) {
    const cost = chart('Cost per iteration', [{ name: 'cost', values: of((each) => each.cost_usd) }]);
    charts.push({ ...cost, counts: false, format: dollars });
  } else if (totals.tokens) {
    charts.push(chart('Tokens per iteration', [{ name: 'tokens', values: of((each) => each.tokens?.total ?? null) }]));
  }
  return charts;
}
