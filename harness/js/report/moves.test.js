// Checks pairLines against a slow and obvious answer, and prints each input that it gets wrong.

import { pairLines } from './moves.js';

const LINES = ['a', 'b', 'c', 'd', 'a', 'absent'];
const RIGHT = ['b', 'a', 'c', 'a', 'd', 'extra'];

function longestRise(numbers, above = -1) {
  const rises = numbers.map((number, index) =>
    number > above ? 1 + longestRise(numbers.slice(index + 1), number) : 0,
  );
  return Math.max(0, ...rises);
}

function isRight(left) {
  const pairs = pairLines(left, RIGHT);
  const places = pairs.map((pair) => pair.to);
  const stayed = pairs.filter((pair) => !pair.moved).map((pair) => pair.to);
  const copies = (lines, line) => lines.filter((other) => other === line).length;
  const shared = [...new Set(left)].map((line) =>
    Math.min(copies(left, line), copies(RIGHT, line)),
  );
  return (
    pairs.every(({ from, to }) => left[from] === RIGHT[to]) &&
    new Set(places).size === shared.reduce((sum, count) => sum + count) &&
    longestRise(stayed) === stayed.length &&
    longestRise(places) === stayed.length
  );
}

let outputs = [[]];
for (let length = 0; length < 4; length++) {
  outputs = outputs.flatMap((output) => LINES.map((line) => [...output, line]));
}
for (const left of outputs) if (!isRight(left)) console.log(left.join(' '));
console.log(`${outputs.length} pairs of outputs checked`);
