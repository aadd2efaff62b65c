title: postTask's promise settles after the task's microtasks
hosts: [browser]
code: |
  const result = scheduler.postTask(() => {
    console.log('task');
    Promise.resolve()
      .then(() => console.log('then 1'))
      .then(() => console.log('then 2'))
      .then(() => console.log('then 3'));
  });

  result.then(() => console.log('result'));
