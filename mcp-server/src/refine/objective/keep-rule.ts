// Decides whether one tree is better than another beyond the noise. The two are measured in pairs, in alternating
// order, so that a machine that speeds up or slows down affects both alike.
import { median, sum } from '../../platform/numbers.ts';
import { criticalT, disturbedPositions, mean, robustSd, sumOfSquares } from './statistics.ts';

export interface KeepRule {
  direction: 'minimize' | 'maximize';
  /** The least gain worth keeping, as a fraction. */
  minGain?: number | undefined;
  /** A fixed number of pairs, in place of sampling until the answer is clear. */
  repeats?: number | undefined;
}

/** The values of two trees. Those at the same position were measured one after the other. */
export interface Samples {
  reference: number[];
  candidate: number[];
}

export interface Estimate {
  /** The fraction by which the candidate is better. It is negative if the candidate is worse. */
  gain: number;
  /** The 95% interval of the gain, if the samples can give one. */
  interval?: [low: number, high: number] | undefined;
}

export type Finding = 'better' | 'too-small' | 'unclear' | 'worse';
export type Comparison = Samples & Estimate & { finding: Finding };
export type Measure = (side: keyof Samples) => Promise<number>;

const MIN_PAIRS = 3;
const MAX_PAIRS = 12;
/** The chance of keeping noise that each look may take. Over all looks it adds up to about 1%. */
const RISK_PER_LOOK = 0.0025;
const RISK_OF_ONE_LOOK = 0.015;
/** Sampling gives up when a gain of this many standard deviations of a pair has become unlikely. */
const GAIN_OF_INTEREST = 1.3;
const GIVE_UP_Z = 2.2;
/** Earlier comparisons count for at most this many pairs, since a machine's noise changes. */
const MAX_EARLIER_DEGREES = 24;

interface Summary {
  mean: number;
  sd: number;
  error: number;
  degrees: number;
  /** The pairs that count, which leaves out disturbed ones. */
  counted: number;
  toGain(difference: number): number;
}

/** Positive values are compared as ratios, since the noise of a timing grows with it. */
function summarise({ direction }: KeepRule, samples: Samples, earlier: Samples[]): Summary {
  const asRatios = [samples, ...earlier].every((each) =>
    [...each.reference, ...each.candidate].every((value) => value > 0),
  );
  const sign = direction === 'maximize' ? 1 : -1;
  const scaled = (value: number): number => sign * (asRatios ? Math.log(value) : value);
  const sidesOf = ({ reference, candidate }: Samples): number[][] => [candidate.map(scaled), reference.map(scaled)];
  const sdOfRun = robustSd([samples, ...earlier].flatMap(sidesOf));
  const differences = (each: Samples, least = 0): number[] => {
    const [candidate = [], reference = []] = sidesOf(each);
    // A difference of two runs varies √2 times as much as one run.
    const all = candidate.map((value, at) =>
      reference.length > 0 ? value - (reference[at] ?? value) : Math.SQRT2 * value,
    );
    const isDisturbed = disturbedPositions([candidate, reference], sdOfRun);
    const calm = all.filter((_, at) => !isDisturbed[at]);
    return calm.length >= least ? calm : all;
  };
  const groups = earlier.map((each) => differences(each)).filter((group) => group.length > 1);
  const allDegrees = sum(groups, (group) => group.length - 1);
  const earlierVariance = sum(groups, sumOfSquares) / Math.max(1, allDegrees);
  const earlierDegrees = Math.min(allDegrees, MAX_EARLIER_DEGREES);

  const own = differences(samples, 2);
  const degrees = earlierDegrees + own.length - 1;
  const sd = degrees > 0 ? Math.sqrt((earlierVariance * earlierDegrees + sumOfSquares(own)) / degrees) : 0;
  const size = Math.abs(median(samples.reference)) || 1;
  return {
    mean: mean(own),
    sd,
    error: sd / Math.sqrt(own.length),
    degrees,
    counted: own.length,
    toGain: (difference) => (asRatios ? sign * Math.expm1(sign * difference) : difference / size),
  };
}

function estimateOf({ mean, error, degrees, toGain }: Summary): Estimate {
  const margin = degrees > 0 && error > 0 ? criticalT(0.025, degrees) * error : undefined;
  return { gain: toGain(mean), interval: margin ? [toGain(mean - margin), toGain(mean + margin)] : undefined };
}

const reaches = (gain: number, { minGain = 0 }: KeepRule): boolean => gain >= minGain - 1e-12;

/** What the pairs so far show; undefined if more are needed. */
function findingOf(rule: KeepRule, summary: Summary, pairs: number): Finding | undefined {
  const { mean, sd, error, degrees, counted, toGain } = summary;
  const isLast = pairs >= (rule.repeats ?? MAX_PAIRS);
  if (!isLast && (rule.repeats || pairs < 2)) return undefined;
  const margin = error > 0 ? criticalT(rule.repeats ? RISK_OF_ONE_LOOK : RISK_PER_LOOK, degrees) * error : 0;
  if (mean < -margin) return 'worse';
  const isBetter = mean > margin && (isLast || counted >= MIN_PAIRS);
  if (isBetter && reaches(toGain(mean), rule)) return 'better';
  const atMost = mean + GIVE_UP_Z * error;
  const isHopeless = counted >= MIN_PAIRS && (atMost <= GAIN_OF_INTEREST * sd || !reaches(toGain(atMost), rule));
  if (!isLast && !isHopeless) return undefined;
  return isBetter ? 'too-small' : 'unclear';
}

async function addPair(samples: Samples, measure: Measure): Promise<void> {
  const order = ['candidate', 'reference'] as const;
  for (const side of samples.candidate.length % 2 === 0 ? order : order.toReversed())
    samples[side].push(await measure(side));
}

/** Samples until the answer is clear. `earlier` comparisons tell how noisy the benchmark is. */
export async function compare(rule: KeepRule, earlier: Samples[], measure: Measure): Promise<Comparison> {
  const samples: Samples = { reference: [], candidate: [] };
  for (;;) {
    await addPair(samples, measure);
    const summary = summarise(rule, samples, earlier);
    const finding = findingOf(rule, summary, samples.candidate.length);
    if (finding) return { ...samples, ...estimateOf(summary), finding };
  }
}

/** For a value that repeats exactly, or a benchmark that the user can afford only once. */
export function compareOnce(rule: KeepRule, reference: number, candidate: number): Comparison {
  const samples = { reference: [reference], candidate: [candidate] };
  const summary = summarise(rule, samples, []);
  return { ...samples, ...estimateOf(summary), finding: findingOf({ ...rule, repeats: 1 }, summary, 1) ?? 'unclear' };
}

/** A fixed number of fresh pairs. Unlike a comparison that stops when it looks good, it does not flatter the gain. */
export async function measureGain(rule: KeepRule, pairs: number, measure: Measure): Promise<Samples & Estimate> {
  const samples: Samples = { reference: [], candidate: [] };
  while (samples.candidate.length < pairs) await addPair(samples, measure);
  return { ...samples, ...estimateOf(summarise(rule, samples, [])) };
}

/** Runs of a single tree, which tell the noise too. */
export function ofOneTree(values: number[]): Samples {
  return { reference: [], candidate: values };
}
