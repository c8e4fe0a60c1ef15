// Charts in characters, for a terminal and for a Markdown code block.
import { sum } from '../../platform/numbers.ts';
import { oneLine, printable, withCommas } from '../../platform/text.ts';
import type { Table } from '../blocks.ts';
import { fraction, type Inline, plainText } from '../inline.ts';
import type { BarChart, Chart, ColumnChart, LineChart, ProgressChart } from './model.ts';
import { type Point, progressOf } from './progress.ts';
import { defaultFormat, fitScale, isKnown, roundUp, scaleTop } from './scale.ts';

const MAX_BARS = 30;
/** A series is read from its end, so the last steps always get a bar each. */
const LAST_SINGLY = 5;
const PLOT_ROWS = 12;
const MAX_SPARKS = 24;

const clean = (text: string): string => oneLine(printable(text));

function groupsOf(count: number): number[][] {
  const all = Array.from({ length: count }, (_, index) => index);
  if (count <= MAX_BARS) return all.map((index) => [index]);
  const early = all.slice(0, -LAST_SINGLY);
  const size = roundUp(Math.ceil(early.length / (MAX_BARS - LAST_SINGLY)));
  const groups = early.filter((index) => index % size === 0).map((start) => early.slice(start, start + size));
  return [...groups, ...all.slice(-LAST_SINGLY).map((index) => [index])];
}

function columns({ step, labels, series, remarks, counts, format: given }: ColumnChart, room: number): Inline[] {
  const format = (counts ? (value: number) => withCommas(Math.round(value)) : given) ?? defaultFormat();
  const bars = groupsOf(labels.length).map((group) => {
    const [first = 0, last] = [group[0], group.at(-1) ?? 0];
    const known = group.map((index) => series[0]?.values[index]).filter(isKnown);
    return {
      label: clean(first === last ? `${labels[first]}` : `${labels[first]}-${labels[last]}`),
      value: known.length > 0 ? sum(known) / known.length : null,
      remark: first === last && remarks?.[first] ? ` ${clean(remarks[first])}` : '',
    };
  });
  const top = Math.max(counts ? 2 : 0, scaleTop(bars.map(({ value }) => value)));
  const labelWidth = Math.max(step.length, ...bars.map(({ label }) => label.length));
  const width = Math.max(12, Math.min(48, room - 23 - labelWidth));
  const rows = bars.map(({ label, value, remark }) => {
    const length = value && value > 0 ? Math.max(1, Math.round((value / top) * width)) : 0;
    const bar = length > width ? `${'#'.repeat(width - 1)}>` : '#'.repeat(length);
    const figure = value === null ? '?' : counts && value > 0 && value < 1 ? '<1' : format(value);
    return [`${label.padStart(labelWidth)} |`, { text: bar, tone: 'accent' as const }, ` ${figure}${remark}`];
  });
  const half = width >> 1;
  const margin = ' '.repeat(labelWidth + 1);
  const middle = counts && top % 2 !== 0 ? '' : format(top / 2);
  const means = bars.length < labels.length ? ' (the mean, where a bar spans several)' : '';
  return [
    `${step.padStart(labelWidth)}  ${clean(series[0]?.name ?? '')}${means}`,
    ...rows,
    `${margin}+${'-'.repeat(half - 1)}+${'-'.repeat(width - half - 1)}+`,
    `${margin}${'0'.padEnd(half)}${middle.padEnd(width - half)}${format(top)}`,
  ];
}

function markOf({ value, kept, tone }: Point): string {
  if (value === null) return '×';
  return kept ? '●' : tone === 'muted' ? '·' : '○';
}

function progress(chart: ProgressChart, room: number): Inline[] {
  const { points, decisions, steps, first, last, scale, format, summary } = progressOf(chart);
  const ticks = scale.ticks.map((tick) => clean(format(tick)));
  const margin = Math.max(...ticks.map(({ length }) => length));
  const firstName = points[0]?.label ?? String(first);
  const width = Math.max(10, Math.min(room - margin - 2, (last - first) * 6 + 1));
  const rowsPerTick = Math.round(PLOT_ROWS / (ticks.length - 1));
  const top = (ticks.length - 1) * rowsPerTick;
  const x = (at: number): number => Math.round(fraction((at - first) / (last - first)) * (width - 1));
  const y = (value: number): number => Math.round(fraction(scale.place(value)) * top);
  const grid = Array.from({ length: top + 1 }, () => Array<Inline>(width).fill(' '));
  const axis = Array<Inline>(width).fill('─');
  const draw = (column: number, from: number, to: number, cell: Inline): void => {
    for (const row of grid.slice(Math.min(from, to), Math.max(from, to) + 1)) row[column] = cell;
  };
  const plot = (point: Point): void => {
    const { at, value, tone } = point;
    if (value === null) axis[x(at)] = { text: markOf(point), tone };
    else {
      const place = scale.place(value);
      draw(x(at), y(value), y(value), { text: place > 1.001 ? '▲' : place < -0.001 ? '▼' : markOf(point), tone });
    }
  };

  // Later layers cover earlier ones, so the kept attempts come last.
  const hasRoom = points.length * 2 <= width;
  if (isKnown(chart.target)) grid[y(chart.target)]?.fill({ text: '╌', tone: 'warn' });
  for (const { at, spread } of hasRoom ? points : [])
    if (spread) draw(x(at), y(spread[0]), y(spread[1]), { text: '┊', tone: 'muted' });
  const others = points.filter(({ kept, value }) => !kept || value === null);
  if (!hasRoom) others.forEach(plot);
  for (const [index, { at, value }] of steps.entries()) {
    const next = steps[index + 1];
    grid[y(value)]?.fill({ text: '─', tone: 'accent' }, x(at), next ? x(next.at) : width);
    if (!next) break;
    draw(x(next.at), y(value), y(next.value), { text: '│', tone: 'accent' });
    draw(x(next.at), y(value), y(value), { text: y(next.value) < y(value) ? '┐' : '┘', tone: 'accent' });
  }
  if (hasRoom) others.forEach(plot);
  points.filter(({ kept }) => kept).forEach(plot);

  const rows = grid.map((cells, row) => {
    const tick = ticks[row / rowsPerTick];
    return [`${(tick ?? '').padStart(margin)} ${tick === undefined ? '│' : '┤'}`, cells];
  });
  const keys = decisions.map(
    (point): Inline => [{ text: markOf(point), tone: point.tone }, ` ${clean(point.decision)} ${point.count}  `],
  );
  return [
    ...rows.reverse(),
    [`${' '.repeat(margin)} └`, axis],
    `${' '.repeat(margin + 2)}${firstName}${last > first ? ` ${last}`.padStart(width - firstName.length) : ''}`,
    // A narrow terminal has no room for the keys side by side.
    ...(plainText(keys).length <= room ? [keys] : keys),
    ...(isKnown(chart.target)
      ? [[{ text: '╌', tone: 'warn' as const }, ` target ${clean(format(chart.target))}`]]
      : []),
    clean(summary),
  ];
}

function lines({ labels, series, range, format = defaultFormat() }: LineChart): Table {
  const { place } = fitScale(range ?? series.flatMap(({ values }) => values.filter(isKnown)));
  const spark = (value: number | null): string =>
    isKnown(value) ? '▁▂▃▄▅▆▇█'.charAt(Math.round(fraction(place(value)) * 7)) : '·';
  const figure = (value: number | null | undefined): string => (isKnown(value) ? format(value) : '?');
  const ends = [...new Set([0, labels.length - 1])];
  return {
    table: ['', ...ends.map((at) => labels[at] ?? ''), labels.length > MAX_SPARKS ? `Last ${MAX_SPARKS}` : 'Trend'],
    rows: series.map(({ name, values, tone = 'accent' }) => [
      name,
      ...ends.map((at) => figure(values[at])),
      { text: values.slice(-MAX_SPARKS).map(spark).join(''), tone },
    ]),
  };
}

function bars({ rows, legend = [], max = Math.max(...rows.map(({ value }) => value)) }: BarChart): Table {
  const kindOf = (tone?: string): string | undefined => legend.find((key) => key.tone === tone)?.name;
  return {
    table: ['', '', '', ...(legend.length > 0 ? [''] : [])],
    rows: rows.map(({ label, note, value, from = 0, tone = 'accent', text = defaultFormat()(value) }) => [
      [label, note && { text: ` ${note}`, tone: 'muted' }],
      text,
      { meter: value / max, from: from / max, tone, width: 24 },
      kindOf(tone),
    ]),
  };
}

/** The chart as lines of about `room` columns at most, or as a table where its labels need aligning. */
export function chartAsText(chart: Chart, room: number): Inline[] | Table {
  if (chart.chart === 'columns') return columns(chart, room);
  if (chart.chart === 'progress') return progress(chart, room);
  return chart.chart === 'lines' ? lines(chart) : bars(chart);
}

/** A column chart names its series in its own first line. */
export function captionOf(chart: Chart): string | undefined {
  return chart.chart === 'columns' ? undefined : chart.title;
}
