title: enterWith inside a promise job
about: >-
  Whether the store reaches the code that awaits the job depends on how Node tracks the context.
hosts: [node]
code: |
  const { AsyncLocalStorage } = require('async_hooks');
  const session = new AsyncLocalStorage();
  function logIn() {
    return Promise.resolve().then(() => session.enterWith('admin'));
  }
  async function handle() {
    await logIn();
    console.log('after await:', session.getStore());
  }
  handle().then(() => console.log('caller:', session.getStore()));
  console.log('top level:', session.getStore());
