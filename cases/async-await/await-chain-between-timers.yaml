title: Awaiting a chain of timers beside one long timer
hosts: [node, browser]
code: |
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

  (async () => {
    await sleep(10);
    console.log('first short sleep');
    await sleep(10);
    console.log('second short sleep');
  })();

  sleep(120).then(() => console.log('long sleep'));
