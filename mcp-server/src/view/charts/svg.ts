// Positions are percentages, so a chart takes the page's width while its text and points keep their size.
import { type Html, type HtmlValue, html } from '../../platform/html.ts';
import { roundTo } from '../../platform/numbers.ts';
import { fraction, type Meter, type Tone } from '../inline.ts';
import type { BarChart, Chart, ColumnChart, LineChart, ProgressChart } from './model.ts';
import { progressOf } from './progress.ts';
import { defaultFormat, fitScale, isKnown, roundUp, scaleTop } from './scale.ts';

type Place = [x: number, y: number];
type Tick = [place: number, label: string, screen?: keyof typeof AXIS_CHARACTERS];

interface Plot {
  title: string;
  summary?: string;
  across: Tick[];
  up: Tick[];
  keys: HtmlValue;
  marks: HtmlValue;
  /** Leaves a strip under the scale, for marks that have no value. */
  hasStrip?: boolean;
}

/** About as many characters as fit under a chart. The style shows one set of labels. */
const AXIS_CHARACTERS = { phone: 36, desktop: 84 };
const LINE_COLOURS = ['accent', 'good', 'warn', 'bad', 'violet', 'teal', 'muted'];

const percent = (share: number): string => `${roundTo(fraction(share) * 100, 3)}%`;
const fromTop = (y: number): string => percent(1 - y);
const key = (name: string, look: string): Html => html`<span class="key"><i class="${look}"></i>${name}</span> `;

function polyline(places: Place[], look: string): Html {
  const points = places.map(([x, y]) => `${roundTo(x, 5)},${roundTo(1 - fraction(y), 5)}`).join(' ');
  return html`<svg viewBox="0 0 1 1" preserveAspectRatio="none"><polyline class="${look}" points="${points}"/></svg>`;
}

function level(y: number, look: string): Html {
  return html`<line class="${look}" x2="100%" y1="${fromTop(y)}" y2="${fromTop(y)}"/>`;
}

function plot({ title, summary, across, up, keys, marks, hasStrip }: Plot): Html {
  const grid = up.map(
    ([y, label]) => html`${level(y, 'grid')}<text x="-8" y="${fromTop(y)}" dy="4" text-anchor="end">${label}</text>`,
  );
  const labels = across.map(
    ([x, label, screen]) =>
      html`<text class="${screen}" x="${percent(x)}" y="100%" dy="${hasStrip ? 34 : 20}" text-anchor="middle">${label}</text>`,
  );
  const margin = Math.max(...up.map(([, label]) => label.length)) * 7 + 12;
  return html`<figure><figcaption><b>${title}</b> <span class="muted">${summary}</span><div>${keys}</div></figcaption>
<div class="plot" style="padding:20px 12px ${hasStrip ? 42 : 28}px ${margin}px"><svg role="img" aria-label="${title}${summary && `. ${summary}`}">${grid}${labels}${marks}</svg></div></figure>`;
}

/** Each label has an equal slot. Returns a slot's middle, the labels that fit, and a tooltip over each slot. */
function slots(
  { labels, series }: ColumnChart | LineChart,
  format: (value: number) => string,
  prefix = '',
): { x(index: number): number; across: Tick[]; tips: Html[] } {
  const x = (index: number): number => (index + 0.5) / labels.length;
  const longest = Math.max(...labels.map(({ length }) => length));
  const across = (['phone', 'desktop'] as const).flatMap((screen) => {
    const every = roundUp(Math.ceil((labels.length * (longest + 2)) / AXIS_CHARACTERS[screen]));
    const step = Math.min(every, labels.length);
    return labels.flatMap((label, index): Tick[] => ((index + 1) % step === 0 ? [[x(index), label, screen]] : []));
  });
  const tips = labels.map((label, index) => {
    const figures = series.map(({ name, values }) => `${name} ${isKnown(values[index]) ? format(values[index]) : '?'}`);
    return html`<rect class="tip" x="${percent(index / labels.length)}" width="${percent(1 / labels.length)}" height="100%"><title>${prefix}${label}: ${figures.join(', ')}</title></rect>`;
  });
  return { x, across, tips };
}

function columns(chart: ColumnChart): Html {
  const { title, labels, series, remarks, counts, format = defaultFormat() } = chart;
  const tops = series.map(({ values }) => (values.filter(isKnown).some(Boolean) ? scaleTop(values) : 0));
  const top = Math.max(counts ? 2 : 0, ...tops) || 1;
  const { x, across, tips } = slots(chart, format, `${chart.step} `);
  const barSeries = series.filter(({ asLine }) => !asLine);
  const width = Math.min(0.06, (labels.length > 200 ? 1 : 0.8) / labels.length / barSeries.length);
  const bars = barSeries.map(({ tone = 'accent', values }, position) =>
    values.map((value, index) => {
      if (!isKnown(value))
        return (
          position === 0 &&
          labels.length <= 100 &&
          html`<text x="${percent(x(index))}" y="100%" dy="-4" text-anchor="middle">?</text>`
        );
      const left = x(index) + width * (position - barSeries.length / 2);
      const height = Math.max(0.006, value / top);
      const cutOff =
        value > top &&
        html`<text x="${percent(left + width / 2)}" y="-4" text-anchor="middle">▲${labels.length <= 30 && ` ${format(value)}`}</text>`;
      return (
        value > 0 &&
        html`<rect class="${tone}${remarks?.[index] && ' faded'}" x="${percent(left)}" y="${fromTop(height)}" width="${percent(width)}" height="${percent(height)}"/>${cutOff}`
      );
    }),
  );
  const curves = series
    .filter(({ asLine }) => asLine)
    .map(({ tone = 'accent', values }) =>
      polyline(
        values.flatMap((value, index): Place[] => (isKnown(value) ? [[x(index), value / top]] : [])),
        tone,
      ),
    );
  // Half of 5 lines, or of 5 cents, would be labelled with a rounded figure.
  const isOdd = (counts ? top : Math.round(top * 1e4) / 100) % 2 === 1;
  const up = (isOdd ? [0, 1] : [0, 0.5, 1]).map((share): Tick => [share, format(top * share)]);
  const keys = series.length > 1 && series.map(({ name, tone = 'accent' }) => key(name, tone));
  return plot({ title, across, up, keys, marks: [bars, curves, tips] });
}

function lines(chart: LineChart): Html {
  const { title, labels, series, range } = chart;
  const { ticks, place } = fitScale(range ?? series.flatMap(({ values }) => values.filter(isKnown)));
  const format = chart.format ?? defaultFormat(ticks);
  const { x, across, tips } = slots(chart, format);
  const looks = series.map(({ tone }, index) => {
    const dashes = index >= LINE_COLOURS.length ? ' dashed' : '';
    return `${tone ?? LINE_COLOURS[index % LINE_COLOURS.length]}${index > 0 ? ' thin' : ''}${dashes}`;
  });
  const curves = series.map(({ values }, index) => {
    const places = values.flatMap((value, at): Place[] => (isKnown(value) ? [[x(at), place(value)]] : []));
    const dots = (labels.length <= 40 || places.length === 1 ? places : []).map(
      ([left, y]) =>
        html`<circle class="${looks[index]}" cx="${percent(left)}" cy="${fromTop(y)}" r="${index > 0 ? 2 : 4}"/>`,
    );
    return [polyline(places, looks[index] ?? ''), dots];
  });
  const keys = series.length > 1 && series.map(({ name }, index) => key(name, `line ${looks[index]}`));
  const up = ticks.map((tick): Tick => [place(tick), format(tick)]);
  return plot({ title, across, up, keys, marks: [curves.reverse(), tips] });
}

function progress(chart: ProgressChart): Html {
  const { points, decisions, steps, first, last, scale, format, summary } = progressOf(chart);
  const x = (at: number): number => 0.02 + (0.96 * (at - first + 0.5)) / (last - first + 1);
  const corners = steps.flatMap(({ at, value }, index): Place[] => [
    [x(at), scale.place(value)],
    [steps[index + 1] ? x(steps[index + 1]?.at ?? at) : 1, scale.place(value)],
  ]);
  const radius = points.length > 150 ? 2 : 3.5;
  const dots = points
    .toSorted((a, b) => Number(a.kept) - Number(b.kept))
    .map(({ at, label, value, spread, kept, decision, tone, note, id }) => {
      const [left, y] = [percent(x(at)), value === null ? 0 : scale.place(value)];
      const sign = value === null ? '×' : y > 1.001 ? '▲' : y < -0.001 && '▼';
      const range = spread && ` (${format(spread[0])} to ${format(spread[1])})`;
      const tip = html`<title>${label ?? at}: ${value !== null && `${format(value)}${range ?? ''}, `}${decision}${note && `. ${note}`}</title>`;
      const whisker =
        spread &&
        html`<line class="spread" x1="${left}" x2="${left}" y1="${fromTop(scale.place(spread[0]))}" y2="${fromTop(scale.place(spread[1]))}"/>`;
      const mark = sign
        ? html`<text x="${left}" y="${fromTop(y)}" dy="${value === null ? 17 : 4}" text-anchor="middle">${sign}</text>`
        : html`${whisker}<circle cx="${left}" cy="${fromTop(y)}" r="${kept ? radius + 1.5 : radius}"/>`;
      const dot = html`<g class="attempt ${tone}">${tip}${mark}</g>`;
      return id === undefined ? dot : html`<a href="#${id}" tabindex="-1">${dot}</a>`;
    });
  const target = isKnown(chart.target) ? chart.target : undefined;
  const keys = [
    key('best so far', 'accent line'),
    decisions.map(({ decision, tone, value, count }) =>
      key(`${decision} (${count})`, `${tone} ${value === null ? 'cross' : 'dot'}`),
    ),
    target !== undefined && key(`target ${format(target)}`, 'warn line'),
  ];
  const across = fitScale([first, Math.max(last, first + 5)])
    .ticks.filter((tick) => tick >= first && tick <= last)
    .map((tick): Tick => [x(tick), points.find(({ at }) => at === tick)?.label ?? String(tick)]);
  const up = scale.ticks.map((tick): Tick => [scale.place(tick), format(tick)]);
  const marks = [target !== undefined && level(scale.place(target), 'warn dashed'), polyline(corners, 'accent'), dots];
  return plot({
    title: chart.title,
    summary,
    across,
    up,
    keys,
    marks,
    hasStrip: points.some(({ value }) => value === null),
  });
}

export function meterSvg({ meter, from = 0, tone = 'accent' }: Meter, height = 12): Html {
  const width = meter > 0 ? Math.max(0.004, fraction(meter) - fraction(from)) : 0;
  return html`<svg class="meter" height="${height}" aria-hidden="true"><rect class="${tone}" x="${percent(Math.min(from, 1 - width))}" width="${percent(width)}" height="100%" rx="2"/></svg>`;
}

function bars({ title, rows, legend, axis, max = Math.max(...rows.map(({ value }) => value)) }: BarChart): Html {
  const thin = ({ value, tone }: { value: number; tone: Tone }): Html => meterSvg({ meter: value / max, tone }, 6);
  const drawn = rows.map(
    ({ label, note, value, from = 0, tone, text = defaultFormat()(value), others, tip = `${label}: ${text}` }) =>
      html`<div>${label}${note && html`<br><small class="muted">${note}</small>`}</div><div role="img" aria-label="${tip}" title="${tip}">${meterSvg({ meter: value / max, from: from / max, tone })}${others?.map(thin)}</div><strong>${text}</strong>\n`,
  );
  const under =
    axis && html`<div></div><small class="axis">${axis.map((label) => html`<span>${label}</span>`)}</small>`;
  return html`<figure><figcaption><b>${title}</b><div>${legend?.map(({ name, tone }) => key(name, tone))}</div></figcaption><div class="bars">${drawn}${under}</div></figure>`;
}

export function chartAsSvg(chart: Chart): Html {
  if (chart.chart === 'columns') return columns(chart);
  if (chart.chart === 'progress') return progress(chart);
  return chart.chart === 'lines' ? lines(chart) : bars(chart);
}
