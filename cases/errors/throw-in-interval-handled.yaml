title: A handled throw in an interval
about: >-
  On Node 10 the interval never runs again.
hosts: [node]
code: |
  process.on('uncaughtException', () => console.log('handler'));

  let runs = 0;
  const interval = setInterval(() => {
    console.log('run ' + ++runs);
    if (runs === 1) throw new Error('planned');
    clearInterval(interval);
  }, 1);
