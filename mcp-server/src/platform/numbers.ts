export function sum(values: Iterable<number>): number;
export function sum<Item>(items: Iterable<Item>, amountOf: (item: Item) => number): number;
export function sum<Item>(items: Iterable<Item>, amountOf: (item: Item) => number = Number): number {
  let total = 0;
  for (const item of items) total += amountOf(item);
  return total;
}

/** Null if any part is. */
export function sumIfKnown(values: (number | null)[]): number | null {
  return values.includes(null) ? null : sum(values as number[]);
}

/** NaN of no values. */
export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? Number.NaN) + (sorted[sorted.length >> 1] ?? Number.NaN)) / 2;
}

/** Halves go up, also where binary fractions land a hair below one. */
export function roundTo(value: number, decimals: number): number {
  return Math.round(Number((value * 10 ** decimals).toPrecision(12))) / 10 ** decimals;
}

/** To one decimal; 0 of nothing is 0. */
export function percent(part: number, whole: number): number {
  return whole > 0 ? Math.round((part / whole) * 1000) / 10 : 0;
}

/** The pattern of a number as programs print it. A comma stands only between thousands. */
export const NUMBER = String.raw`[-+]?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+|(?=\.\d))(?:\.\d+)?(?:[eE][-+]?\d+)?`;

/** The value of a text that `NUMBER` matched. */
export const toNumber = (text: string): number => Number(text.replaceAll(',', ''));

/** The numbers that occur more than once in these lists. Sorting takes a sixth of the memory that a set of all would. */
export function repeatedIn<List>(lists: List[], numbersOf: (list: List) => number[]): Set<number> {
  const all = new Float64Array(sum(lists, (list) => numbersOf(list).length));
  let filled = 0;
  for (const list of lists) for (const number of numbersOf(list)) all[filled++] = number;
  return new Set(all.sort().filter((number, at) => number === all[at + 1]));
}
