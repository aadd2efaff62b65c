title: An immediate can clear another of the same batch
hosts: [node]
code: |
  setImmediate(() => {
    console.log('first');
    setImmediate(() => console.log('added before clearing'));
    clearImmediate(last);
    setImmediate(() => console.log('added after clearing'));
  });
  setImmediate(() => console.log('second'));
  const last = setImmediate(() => console.log('last'));
