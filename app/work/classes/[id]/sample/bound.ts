/** The share of wrong records that a sample rules out with 95% confidence: the upper limit of Clopper and Pearson. */
export function errorBound(checked: number, wrong: number): number {
  if (wrong >= checked) return 1;
  const chanceOfSoFew = (share: number): number => {
    let term = (1 - share) ** checked;
    let sum = 0;
    for (let count = 0; count <= wrong; count++) {
      sum += term;
      term *= ((checked - count) / (count + 1)) * (share / (1 - share));
    }
    return sum;
  };
  let low = 0;
  let high = 1;
  while (high - low > 1e-5) {
    const middle = (low + high) / 2;
    if (chanceOfSoFew(middle) > 0.05) low = middle;
    else high = middle;
  }
  return high;
}
