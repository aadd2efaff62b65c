const many = Array.from({ length: 200 }, (_, index) => (index * 37) % 100);
console.log(many.slice().sort((a, b) => b - a).join(), many.slice().sort().join());
console.log(new Uint8Array(many).sort().join(), [[2], 10, 'a', 1, null].sort().join());
console.log([3, undefined, 1, 2].sort((a, b) => (a > b ? 1 : -1)));

function byDeadline(a, b) {
  if (a.at !== b.at) return Math.sign(a.at - b.at);
  return 0;
}
const due = [5, 1, 5, 0, 1, 5].map((at, id) => ({ at, id }));
console.log(due.sort(byDeadline).map(({ id }) => id).join());
if ([].toSorted) console.log([3, 1, 2].toSorted((a, b) => a - b));
