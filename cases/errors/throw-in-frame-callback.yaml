title: Microtasks run after a frame callback that throws, before the next one
hosts: [browser]
code: |
  requestAnimationFrame(() => {
    Promise.resolve().then(() => console.log('microtask'));
    throw new Error('planned');
  });
  requestAnimationFrame(() => console.log('next callback'));
