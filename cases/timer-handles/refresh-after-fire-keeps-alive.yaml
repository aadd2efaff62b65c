title: refresh revives a timer that has fired
about: >-
  On Node 11 alone, the revived timer does not keep the process alive.
hosts: [node]
code: |
  const timer = setTimeout(() => console.log('fired'), 5);

  setTimeout(() => {
    console.log('refreshing');
    timer.refresh();
  }, 40);
