title: One frame runs the callbacks registered so far
about: >-
  Microtasks run between them, and no task does. A callback can cancel a later one, and a new one
  waits for the next frame.
hosts: [browser]
code: |
  requestAnimationFrame(() => {
    console.log('first callback');
    Promise.resolve().then(() => console.log('then'));
    requestAnimationFrame(() => console.log('next frame'));
    cancelAnimationFrame(third);
  });
  requestAnimationFrame(() => console.log('second callback'));
  const third = requestAnimationFrame(() => console.log('third callback'));
