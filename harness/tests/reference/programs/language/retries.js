const kept = [];
for (let turn = 0; turn < 3; turn++) {
  try {
    const double = turn * 2;
    kept.push(() => double);
    if (turn < 2) {
      const odd = double + 1;
      kept.push(() => odd);
      throw turn;
    }
  } catch (error) {
    continue;
  }
}
console.log(kept.map((read) => read()));

(async () => {
  for (let attempt = 1; attempt <= 3; attempt++) {
    try {
      const name = `attempt ${attempt}`;
      const { result } = await (attempt < 3 ? Promise.reject(() => name) : { result: name });
      return console.log(result, kept.map((read) => read()));
    } catch (read) {
      kept.push(read);
    }
  }
})();
