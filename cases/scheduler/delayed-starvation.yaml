title: A 0 ms timer behind a long run of overdue timers
about: >-
  After three delayed tasks in a row, Chrome lets the oldest undelayed task go next. The browser's
  own tasks can take that turn.
hosts: [browser]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  for (let number = 1; number <= 6; number++) {
    setTimeout(() => {
      console.log('overdue ' + number);
      if (number === 1) setTimeout(() => console.log('0 ms'), 0);
    }, 1);
  }
  busyWait(5);
