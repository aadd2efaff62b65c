title: yield keeps its priority across an awaited timer
hosts: [browser]
code: |
  async function work() {
    await new Promise((resolve) => setTimeout(resolve, 0));
    setTimeout(() => console.log('timer'), 0);
    await scheduler.yield();
    console.log('continuation');
  }

  scheduler.postTask(work, { priority: 'background' });
