/** Of an even count it takes the upper of the middle two, so it is always a value that occurred. */
export function upperMedian(values: number[]): number | null {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? null;
}

/** How many items at the end fit. */
export function streak<Item>(items: Item[], fits: (item: Item) => boolean): number {
  return items.length - 1 - items.findLastIndex((item) => !fits(item));
}
