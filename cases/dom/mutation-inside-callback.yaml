title: Mutations made by a mutation observer
about: >-
  An observer that is still waiting in this round gets the new record at once. Any other needs a
  new microtask.
hosts: [browser]
code: |
  function watch(callback) {
    const element = document.createElement('div');
    new MutationObserver(callback).observe(element, { attributes: true });
    return element;
  }

  const first = watch(() => {
    console.log('first observer');
    Promise.resolve().then(() => console.log('then before the mutations'));
    waiting.id = 'b';
    untouched.id = 'a';
    Promise.resolve().then(() => console.log('then after the mutations'));
  });
  const waiting = watch((records) => console.log('waiting observer, records: ' + records.length));
  const untouched = watch(() => console.log('third observer'));

  first.id = 'a';
  waiting.id = 'a';
