title: A worker has its own thread, and can use the network
source: JS 事件循环(Event Loop), 前言
about: >-
  The worker fetches a URL, reports, and then spins for ever. The page's timers go on running.
hosts: [browser]
code: |
  const source = `
    fetch('${location.origin}/ping')
      .then((response) => response.text())
      .then((text) => 'worker fetched ' + text, () => 'worker could not fetch')
      .then((report) => {
        postMessage(report);
        for (;;);
      });
  `;
  const worker = new Worker(URL.createObjectURL(new Blob([source])));
  const patience = setTimeout(() => console.log('worker never answered'), 4000);

  worker.onmessage = ({ data }) => {
    clearTimeout(patience);
    console.log(data);
    setTimeout(() => {
      console.log('page runs while the worker spins');
      worker.terminate();
    }, 10);
  };
claims:
  - says: A worker runs on another thread but may not do I/O
    prints: [worker could not fetch, page runs while the worker spins]
    holds: {chrome: never}
