const fs = require('fs');

// Each turn outlasts a trip, so the turns count the trips.
function countTurns(name, start) {
  return new Promise((resolve) => {
    let turns = 0;
    let isDone = false;
    const turn = () => {
      if (isDone) return resolve(console.log(name, turns));
      turns += 1;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
      return setImmediate(turn);
    };
    setImmediate(() => {
      start(() => (isDone = true));
      turn();
    });
  });
}

async function main() {
  await countTurns('writeFile', (done) => fs.writeFile('file', 'text', done));
  await countTurns('promises.readFile', (done) => fs.promises.readFile('file').then(done));
  await countTurns('promises.writeFile of nothing', (done) => fs.promises.writeFile('file', '').then(done));
  await countTurns('promises.readFile of nothing', (done) => fs.promises.readFile('file').then(done));
}
main();
