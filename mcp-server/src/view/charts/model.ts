import type { Tone } from '../inline.ts';

export interface Series {
  name: string;
  tone?: Tone;
  /** One for each label. Null is unknown. */
  values: (number | null)[];
}

interface Scaled {
  title: string;
  /** Writes a value with its unit. By default it has at most four significant digits. */
  format?(value: number): string;
}

/** Amounts from zero for each step, such as the lines of each iteration. As text, only the first series is drawn. */
export interface ColumnChart extends Scaled {
  chart: 'columns';
  /** What a label counts, such as `iter`. */
  step: string;
  labels: string[];
  series: (Series & { asLine?: boolean })[];
  /** A step with a remark, such as `running`, is drawn faded. */
  remarks?: (string | undefined)[];
  /** The values are counts, so the scale shows no fractions. */
  counts?: boolean;
}

/** Values over time, such as the scores of each audit. The first series is drawn strongest. */
export interface LineChart extends Scaled {
  chart: 'lines';
  labels: string[];
  series: Series[];
  /** The ends of the scale. By default it fits the values. */
  range?: [low: number, high: number];
}

export interface Attempt {
  /** Its number. Attempts are given in order. */
  at: number;
  /** Names a point that is no attempt, such as the start. */
  label?: string;
  /** Null if it crashed or was not measured. */
  value: number | null;
  spread?: [low: number, high: number];
  /** The best-so-far curve steps to the value of each kept attempt. */
  kept: boolean;
  /** Its name in the legend. By default `kept`, `discarded` or `no value`. */
  decision?: string;
  tone?: Tone;
  /** Shown when the pointer rests on it. */
  note?: string;
  /** The id of a card, row or details block that a click leads to. */
  id?: string;
}

/** Every attempt as a point, and the best so far as a step curve. */
export interface ProgressChart extends Scaled {
  chart: 'progress';
  attempts: Attempt[];
  target?: number;
}

export interface Bar {
  label: string;
  /** A second line under the label. */
  note?: string;
  value: number;
  /** Where the bar starts, for a timeline. */
  from?: number;
  tone?: Tone;
  /** Written beside the bar. By default its value. */
  text?: string;
  /** Thinner bars under it, in HTML. */
  others?: { value: number; tone: Tone }[];
  /** Shown when the pointer rests on it. */
  tip?: string;
}

/** One labelled bar in each row. */
export interface BarChart {
  chart: 'bars';
  title?: string;
  rows: Bar[];
  /** The value of a full bar. By default the largest. */
  max?: number;
  legend?: { name: string; tone: Tone }[];
  /** Labels spread evenly under the bars, in HTML. */
  axis?: string[];
}

export type Chart = ColumnChart | LineChart | ProgressChart | BarChart;
