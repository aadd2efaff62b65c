title: A handled throw in the last immediate of a batch
about: >-
  From Node 11, newly queued immediates then run in the same check phase, ahead of an overdue
  timer.
hosts: [node]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  process.on('uncaughtException', () => console.log('handler'));

  setImmediate(() => {
    console.log('immediate');
    process.nextTick(() => console.log('tick'));
    setImmediate(() => console.log('nested immediate'));
    setTimeout(() => console.log('timer'), 1);
    busyWait(3);
    throw new Error('planned');
  });
