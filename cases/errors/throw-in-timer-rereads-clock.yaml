title: After a handled throw, Node 10 looks at the clock again
about: >-
  The second timer is queued by the first and is overdue when that throws. Node 10 enters the list
  again with a fresh reading and runs it at once; later versions keep the old reading.
hosts: [node]
code: |
  process.on('uncaughtException', () => console.log('handler'));
  setTimeout(() => {
    setTimeout(() => console.log('second timer'), 1);
    process.nextTick(() => console.log('tick'));
    const end = Date.now() + 5;
    while (Date.now() < end);
    throw new Error('planned');
  }, 1);
