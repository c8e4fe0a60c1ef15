// The little statistics that the keep rule needs.
import { sum } from '../../platform/numbers.ts';

// For normal noise, the median distance from the median is this fraction of the standard deviation.
const MAD_PER_SD = 0.6745;
const OUTLIER_SDS = 2.5;

export function middle(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? Number.NaN) + (sorted[sorted.length >> 1] ?? Number.NaN)) / 2;
}

export function mean(values: number[]): number {
  return sum(values) / values.length;
}

export function sumOfSquares(values: number[]): number {
  const centre = mean(values);
  return sum(values, (value) => (value - centre) ** 2);
}

/** The standard deviation within groups, from the typical step between neighbours, which outliers hardly move. */
export function robustSd(groups: number[][]): number {
  const steps = groups.flatMap((group) => group.slice(1).map((value, at) => Math.abs(value - (group[at] ?? value))));
  return steps.length > 0 ? middle(steps) / (MAD_PER_SD * Math.SQRT2) : 0;
}

/** Pulls outliers in towards the median, so that one disturbed run neither makes nor hides a gain. */
export function tameOutliers(values: number[], expectedSd: number): number[] {
  const centre = middle(values);
  const ownSd = middle(values.map((value) => Math.abs(value - centre))) / MAD_PER_SD;
  const reach = OUTLIER_SDS * Math.max(ownSd, expectedSd);
  return reach > 0 ? values.map((value) => Math.min(centre + reach, Math.max(centre - reach, value))) : values;
}

/** The chance that Student's t with whole `degrees` of freedom lies between -t and t. */
function centralChance(t: number, degrees: number): number {
  const angle = Math.atan(t / Math.sqrt(degrees));
  const isOdd = degrees % 2 === 1;
  let series = 0;
  let term = isOdd ? Math.cos(angle) : 1;
  for (let power = isOdd ? 1 : 0; power <= degrees - 2; power += 2) {
    series += term;
    term *= (Math.cos(angle) ** 2 * (power + 1)) / (power + 2);
  }
  return isOdd ? (2 / Math.PI) * (angle + Math.sin(angle) * series) : Math.sin(angle) * series;
}

/** The value that Student's t exceeds with the chance `tail`. */
export function criticalT(tail: number, degrees: number): number {
  let [low, high] = [0, 1000];
  while (high - low > 1e-4) {
    const t = (low + high) / 2;
    if (centralChance(t, degrees) < 1 - 2 * tail) low = t;
    else high = t;
  }
  return high;
}
