// Each closure keeps the variables of its own turn, however that turn ended.
const kept = [];
const keep = (label, read) => kept.push(() => console.log(label, read()));

for (let turn = 0; turn < 3; turn++) {
  keep('continue', () => turn);
  if (turn % 2 === 0) continue;
  console.log('odd');
}

rows: for (let row = 0; row < 2; row++) {
  for (let column = 0; column < 2; column++) {
    keep('labelled', () => [row, column].join());
    continue rows;
  }
}

for (let turn = 0; turn < 2; turn++) {
  try {
    keep('finally', () => turn);
    continue;
  } finally {
    console.log('cleaning up');
  }
}

for (let turn = 0; turn < 2; turn++) {
  switch (turn) {
    case 0:
      keep('case', () => turn);
      continue;
    default:
      keep('default', () => turn);
  }
}

for (let turn = 0; turn < 2; turn++) {
  try {
    throw new Error(`error ${turn}`);
  } catch (error) {
    keep('catch', () => error.message);
    continue;
  }
}

function* readers() {
  for (let turn = 0; turn < 2; turn++) {
    yield () => turn;
    continue;
  }
}
for (const read of readers()) keep('generator', read);

(async () => {
  for (let turn = 0; turn < 3; turn++) {
    keep('await', () => turn);
    await turn;
    if (turn < 2) continue;
    kept.forEach((print) => print());
  }
})();
