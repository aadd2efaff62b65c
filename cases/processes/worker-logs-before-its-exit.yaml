title: A worker's output passes through the main thread
about: >-
  It is sent as messages, which the main thread writes before it reports the exit.
hosts: [node]
code: |
  const { Worker, isMainThread } = require('worker_threads');
  if (isMainThread) {
    console.log('starting worker');
    new Worker(__filename).on('exit', (code) => console.log('worker exited', code));
  } else {
    for (const step of ['load', 'compute', 'save']) console.log('worker:', step);
    process.exit(0);
  }
