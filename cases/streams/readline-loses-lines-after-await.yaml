title: readline drops the lines that arrive before the loop starts
about: >-
  The interface reads at once, but its iterator only hears of later lines. The loop then waits for a
  close that has already happened, and the process ends in silence.
hosts: [node]
code: |
  const fs = require('fs');
  const readline = require('readline');
  async function main() {
    fs.writeFileSync('names.txt', 'ant\nbee\ncat\n');
    const lines = readline.createInterface({ input: fs.createReadStream('names.txt') });
    await new Promise((resolve) => setTimeout(resolve, 50));
    console.log('database ready');
    for await (const line of lines) console.log('line', line);
    console.log('import finished');
  }
  main();
