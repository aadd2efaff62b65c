title: refresh works inside a timer's callback, but not after clearTimeout
hosts: [node]
code: |
  let runs = 0;
  const repeating = setTimeout(() => {
    console.log('run ' + ++runs);
    if (runs < 2) repeating.refresh();
  }, 1);

  const cleared = setTimeout(() => console.log('cleared'), 1);
  clearTimeout(cleared);
  cleared.refresh();

  setTimeout(() => console.log('end'), 100);
