import { withCommas } from '../../platform/text.ts';

/** The least round number (1, 2, 3, 4, 5, 6 or 8 times a power of ten) that is at least `value`. */
export function roundUp(value: number): number {
  if (value <= 0) return 1;
  const power = 10 ** Math.floor(Math.log10(value));
  return ([1, 2, 3, 4, 5, 6, 8].find((step) => step * power >= value) ?? 10) * power;
}

/** The top of a chart's scale. An outlier, such as a first import, is cut off so that the rest stays readable. */
export function scaleTop(values: (number | null)[]): number {
  const sorted = values
    .filter(isKnown)
    .filter((value) => value > 0)
    .sort((a, b) => b - a);
  const [largest = 0] = sorted;
  const typicalHigh = sorted[Math.max(1, Math.floor(sorted.length / 20))] ?? largest;
  return roundUp(sorted.length > 3 && largest > typicalHigh * 8 ? typicalHigh * 1.2 : largest);
}

export interface Scale {
  ticks: number[];
  /** From 0 at the bottom to 1 at the top, and beyond them for a value that is off the scale. */
  place(value: number): number;
}

/** A scale with round ticks that covers the values. It need not start at zero. */
export function fitScale(values: number[]): Scale {
  const [least, most] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 1];
  const margin = most - least > Math.abs(most) * 1e-9 ? 0 : Math.abs(most) / 10 || 1;
  const rough = (most - least + 2 * margin) / 7;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = ([1, 2, 5].find((each) => each * power >= rough) ?? 10) * power;
  const [first, last] = [Math.floor((least - margin) / step + 1e-6), Math.ceil((most + margin) / step - 1e-6)];
  return {
    ticks: Array.from({ length: last - first + 1 }, (_, index) => Number(((first + index) * step).toPrecision(12))),
    place: (value) => (value / step - first) / (last - first),
  };
}

export function isKnown(value: number | null | undefined): value is number {
  return Number.isFinite(value);
}

/** Four significant digits, or as many more as it takes to tell the ticks apart. */
export function defaultFormat(ticks: number[] = []): (value: number) => string {
  const digits = [4, 6, 8].find((each) => ticks.every((tick) => Number(tick.toPrecision(each)) === tick)) ?? 12;
  return (value) =>
    Math.abs(value) >= 10 ** (digits - 1) ? withCommas(Math.round(value)) : String(Number(value.toPrecision(digits)));
}
