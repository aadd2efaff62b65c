title: An immediate set by an immediate waits a whole turn
hosts: [node]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  setImmediate(() => {
    console.log('first immediate');
    setImmediate(() => console.log('nested immediate'));
    setTimeout(() => console.log('timer'), 1);
    busyWait(3);
  });
  setImmediate(() => console.log('second immediate'));
