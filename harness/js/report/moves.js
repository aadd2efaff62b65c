// Which lines of one output are where in another.

/**
 * Pairs the nth copy of each line in `left` with its nth copy in `right`. The longest run of pairs
 * that keeps its order has stayed, and the other pairs have moved.
 */
export function pairLines(left, right) {
  const places = new Map();
  for (let to = right.length - 1; to >= 0; to--) {
    if (!places.has(right[to])) places.set(right[to], []);
    places.get(right[to]).push(to);
  }
  const pairs = left
    .map((line, from) => ({ from, to: places.get(line)?.pop(), moved: true }))
    .filter((pair) => pair.to !== undefined);
  for (const pair of longestRisingRun(pairs)) pair.moved = false;
  return pairs;
}

function longestRisingRun(pairs) {
  // ends[n] is the pair with the lowest `to` that ends a rising run of n + 1 pairs.
  const ends = [];
  const previous = new Map();
  for (const pair of pairs) {
    let low = 0;
    let high = ends.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (ends[middle].to < pair.to) low = middle + 1;
      else high = middle;
    }
    previous.set(pair, ends[low - 1]);
    ends[low] = pair;
  }
  const run = [];
  for (let pair = ends.at(-1); pair; pair = previous.get(pair)) run.push(pair);
  return run;
}
