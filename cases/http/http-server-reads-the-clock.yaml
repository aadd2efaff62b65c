title: Making an HTTP server can put off an overdue timer
about: >-
  Before 18.19 and 20.6, Node starts a timer of its own in the constructor, which refreshes the loop's clock.
  The overdue timer is then set a millisecond ahead. Later releases start theirs on listening.
hosts: [node]
code: |
  const http = require('http');
  console.log('start');
  setTimeout(() => {
    setTimeout(() => console.log('timer'), 10);
    for (const end = Date.now() + 15; Date.now() < end; );
    http.createServer();
    setImmediate(() => setImmediate(() => setImmediate(() => console.log('third immediate'))));
  }, 20);
