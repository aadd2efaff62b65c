title: A catch() beside a then() does not handle both promises
source: 浏览器事件循环 Node事件循环详解, Promise
about: >-
  The catch() handles the original promise, but the then() makes a second one that rejects too.
  Node 10 warns, Node 15 and later exit with code 1, and a browser reports it and goes on.
hosts: [node, browser]
code: |
  const answer = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error('refused')), 1000);
  });

  answer.then((value) => console.log('fulfilled with ' + value));
  answer.catch((error) => console.error('caught ' + error.message));
claims:
  - says: The catch branch deals with the rejection
    prints: [caught refused]
    holds: {node10: never, node20: never, chrome: never}
