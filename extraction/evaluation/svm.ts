/** The features that a sample has, by number. Each counts as 1, and the rest as 0. */
export type Features = number[];

export interface SvmSample {
  features: Features;
  positive: boolean;
}

/** What a misplaced sample costs, against a wide margin: the usual C. */
const COST = 0.5;
const MOST_PASSES = 40;
const SETTLED = 0.05;
/** A prime step through the samples, which mixes them in the same way on every run. */
const STRIDE = 1_000_003;

/**
 * The weights of a linear support vector machine with hinge loss, by dual coordinate descent (Hsieh et al., 2008).
 * It has no separate bias: give every sample one feature in common.
 */
export function trainSvm(samples: SvmSample[], featureCount: number): Float64Array {
  const weights = new Float64Array(featureCount);
  const multipliers = new Float64Array(samples.length);
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    let largestStep = 0;
    for (let step = 0; step < samples.length; step++) {
      const at = (step * STRIDE + pass) % samples.length;
      const { features, positive } = samples[at]!;
      const side = positive ? 1 : -1;
      const shortfall = 1 - side * decision(weights, features);
      const multiplier = Math.min(COST, Math.max(0, multipliers[at]! + shortfall / features.length));
      const change = multiplier - multipliers[at]!;
      if (change === 0) continue;
      multipliers[at] = multiplier;
      for (const feature of features) weights[feature]! += side * change;
      largestStep = Math.max(largestStep, Math.abs(change) * features.length);
    }
    if (largestStep < SETTLED) break;
  }
  return weights;
}

/** Above zero on the positive side. */
export function decision(weights: Float64Array, features: Features): number {
  let sum = 0;
  for (const feature of features) sum += weights[feature]!;
  return sum;
}
