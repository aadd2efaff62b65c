title: unhandledrejection is a task, behind those already posted
about: >-
  A promise that is handled before the task runs is skipped. A later catch() queues a
  rejectionhandled task.
hosts: [browser]
code: |
  window.onunhandledrejection = (event) => {
    event.preventDefault();
    console.log('unhandled: ' + event.reason);
    Promise.resolve().then(() => console.log('then after ' + event.reason));
  };
  window.onrejectionhandled = (event) => console.log('handled after all: ' + event.reason);

  const soon = Promise.reject('soon');
  const late = Promise.reject('late');
  Promise.reject('never');

  setTimeout(() => {
    console.log('first timer');
    soon.catch(() => {});
    setTimeout(() => {
      console.log('second timer');
      late.catch(() => {});
      setTimeout(() => console.log('third timer'), 0);
    }, 0);
  }, 0);
