// The little statistics that the keep rule needs.
import { median, sum } from '../../platform/numbers.ts';

// For normal noise, the median distance from the median is this fraction of the standard deviation.
const MAD_PER_SD = 0.6745;
const DISTURBED_SDS = 3.5;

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
  return steps.length > 0 ? median(steps) / (MAD_PER_SD * Math.SQRT2) : 0;
}

/**
 * For each position, whether some series has a run there that lies far from its median. Coarse values mostly repeat,
 * which leaves no spread to go by, and the few that differ are then the noise itself.
 */
export function disturbedPositions(series: number[][], expectedSd: number): boolean[] {
  const distances = series.map((values) => {
    const centre = median(values);
    return values.map((value) => Math.abs(value - centre));
  });
  const sorted = distances.flat().sort((a, b) => a - b);
  const reach = DISTURBED_SDS * Math.max(expectedSd, (sorted[(sorted.length - 1) >> 1] ?? 0) / MAD_PER_SD);
  return (series[0] ?? []).map((_, at) => reach > 0 && distances.some((each) => (each[at] ?? 0) > reach));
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
