/** The exact 95% interval for the mean of a Poisson count. */

/** The chance of at most `count` events. Each term is worked out as a log, so that large counts do not overflow. */
function chanceOfAtMost(count, mean) {
  let [chance, logTerm] = [0, -mean];
  for (let events = 0; events <= count; events++) {
    chance += Math.exp(logTerm);
    logTerm += Math.log(mean / (events + 1));
  }
  return chance;
}

function meanWhere(count, chance) {
  let [low, high] = [0, 2 * count + 10];
  for (let halving = 0; halving < 50; halving++) {
    const middle = (low + high) / 2;
    if (chanceOfAtMost(count, middle) > chance) low = middle;
    else high = middle;
  }
  return low;
}

export const poissonInterval = (count) => [meanWhere(count - 1, 0.975), meanWhere(count, 0.025)];
