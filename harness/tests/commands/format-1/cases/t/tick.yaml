title: A tick and a promise reaction
hosts: node
code: |
  Promise.resolve().then(() => console.log('then'));
  process.nextTick(() => console.log('tick'));
