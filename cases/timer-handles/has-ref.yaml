title: hasRef and the numeric id of a timer
about: >-
  Node 10 has neither. After firing, hasRef is false on Node 11 and true later.
hosts: [node]
code: |
  const hasRef = (handle) => (handle.hasRef ? handle.hasRef() : 'absent');
  const timer = setTimeout(() => {}, 1);
  const immediate = setImmediate(() => {});

  console.log(`pending: timer ${hasRef(timer)}, immediate ${hasRef(immediate)}`);
  setTimeout(() => {
    console.log(`finished: timer ${hasRef(timer)}, immediate ${hasRef(immediate)}`);
    console.log('has a numeric id: ' + !Number.isNaN(Number(timer)));
  }, 40);
