title: Rejections are reported once ticks and microtasks have run out
about: >-
  A handler attached before then is in time. A later one brings a rejectionHandled event.
hosts: [node]
code: |
  process.on('unhandledRejection', (name) => {
    console.log('unhandled: ' + name);
    process.nextTick(() => console.log('tick after ' + name));
  });
  process.on('rejectionHandled', () => console.log('handled after all'));

  setImmediate(() => {
    const soon = Promise.reject('soon');
    const late = Promise.reject('late');
    Promise.reject('never');
    Promise.resolve().then(() =>
      process.nextTick(() => soon.catch(() => console.log('caught soon'))),
    );
    setImmediate(() => late.catch(() => console.log('caught late')));
  });
  setImmediate(() => console.log('second immediate'));
