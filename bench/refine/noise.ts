// Simulated benchmarks. Each gives a factor around 1 for every run in turn, with a standard deviation of `level`.
export type Noise = () => number;

/** A seeded generator of numbers between 0 and 1 (a Weyl sequence through a 32-bit mixer). */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    const once = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
    return (((twice ^ (twice >>> 16)) >>> 0) + 0.5) / 2 ** 32;
  };
}

const gaussian = (random: () => number): number =>
  Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());

export const NOISES: Record<string, (random: () => number, level: number) => Noise> = {
  normal: (random, level) => () => 1 + level * gaussian(random),
  // Student's t with 3 degrees of freedom, scaled to the level.
  'heavy-tailed': (random, level) => () =>
    Math.exp((level * gaussian(random)) / Math.hypot(gaussian(random), gaussian(random), gaussian(random))),
  // Normal noise on top of a speed that wanders by a fifth of the level from one run to the next.
  drifting(random, level) {
    let speed = 0;
    return () => {
      speed += (level / 5) * gaussian(random);
      return Math.exp(speed) * (1 + level * gaussian(random));
    };
  },
  // One run in twenty takes 50% longer, on top of normal noise.
  spiky: (random, level) => () => (1 + level * gaussian(random)) * (random() < 0.05 ? 1.5 : 1),
};
