title: An unref'd immediate runs only if something else keeps the loop turning
hosts: [node]
code: |
  process.on('exit', () => console.log('exit'));

  setImmediate(() => console.log('unreferenced, in company')).unref();
  setImmediate(() => {
    console.log('referenced');
    setImmediate(() => console.log('unreferenced, alone')).unref();
  });
