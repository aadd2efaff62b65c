title: A microtask refreshes the timer that is next in line
about: >-
  From Node 11 the refresh is lost, because the timer was already found due. Node 10 runs the
  timer, and then again.
hosts: [node]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  setTimeout(() => {
    console.log('first');
    Promise.resolve().then(() => {
      console.log('refreshing');
      second.refresh();
    });
  }, 40);
  const second = setTimeout(() => console.log('second'), 40);
  setTimeout(() => console.log('third'), 40);
  setImmediate(() => console.log('immediate'));
  busyWait(45);
