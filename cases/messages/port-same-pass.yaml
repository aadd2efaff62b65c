title: A message to a newer port arrives in the same poll phase
about: >-
  One to an older port waits for the next turn.
hosts: [node]
code: |
  const { MessageChannel } = require('worker_threads');

  const older = new MessageChannel();
  const newer = new MessageChannel();

  older.port2.on('message', (text) => {
    console.log('older port: ' + text);
    if (text === 'start') {
      setImmediate(() => console.log('immediate'));
      newer.port1.postMessage('question');
    } else {
      older.port2.close();
      newer.port2.close();
    }
  });
  newer.port2.on('message', (text) => {
    console.log('newer port: ' + text);
    older.port1.postMessage('answer');
  });

  setTimeout(() => older.port1.postMessage('start'), 30);
