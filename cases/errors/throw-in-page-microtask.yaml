title: A microtask that throws does not stop the next
hosts: [browser]
code: |
  queueMicrotask(() => {
    throw new Error('planned');
  });
  queueMicrotask(() => console.log('second microtask'));
