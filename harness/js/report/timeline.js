// Lines up two traces by what they print, since one may take more steps to print the same.

/** @typedef {{steps: {printed: string[]}[], ending?: string | null}} Printing */

/** @param {Printing} trace */
function linesAfterEachStep({ steps }) {
  let count = 0;
  return steps.map(({ printed }) => (count += printed.length));
}

/**
 * The steps to show together. A side that is about to print waits until the other is too.
 * @param {Printing} left
 * @param {Printing} right
 * @returns {[number, number][]}
 */
export function align(left, right) {
  const counts = [left, right].map(linesAfterEachStep);
  const rows = [[0, 0]];
  for (;;) {
    const row = rows.at(-1);
    // The side that has printed less goes first, and then the side whose next step is silent.
    const ranks = row.map((at, side) => {
      const [now, next] = [counts[side][at], counts[side][at + 1]];
      return next === undefined ? Infinity : now * 2 + Number(next > now);
    });
    const first = Math.min(...ranks);
    if (first === Infinity) return rows;
    rows.push(row.map((at, side) => at + Number(ranks[side] === first)));
  }
}

/**
 * The first row that shows where the outputs part; -1 if they do not.
 * @param {Printing} left
 * @param {Printing} right
 * @param {[number, number][]} rows
 */
export function partingRow(left, right, rows) {
  const [a, b] = [left, right].map(({ steps }) => steps.flatMap(({ printed }) => printed));
  const line = (a.length > b.length ? a : b).findIndex((_, index) => a[index] !== b[index]);
  if (line < 0) return left.ending === right.ending ? -1 : rows.length - 1;
  const counts = [left, right].map(linesAfterEachStep);
  const isPast = (at, side) => counts[side][at] > line || at === counts[side].length - 1;
  return rows.findIndex((row) => row.every(isPast));
}
