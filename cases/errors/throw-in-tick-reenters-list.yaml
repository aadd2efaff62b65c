title: A tick that throws makes Node 10 run its timer list again
about: >-
  The interval is overdue when the first tick throws. Node 10 takes that for a throw in the list,
  and runs the interval again before the second tick.
hosts: [node]
code: |
  process.on('uncaughtException', () => console.log('handler'));
  console.log('start');
  let runs = 0;
  const interval = setInterval(() => {
    console.log('interval ' + ++runs);
    if (runs > 1) return clearInterval(interval);
    process.nextTick(() => {
      const end = Date.now() + 40;
      while (Date.now() < end);
      throw new Error('planned');
    });
    process.nextTick(() => console.log('second tick'));
  }, 20);
