title: A blocked interval drops the beats that it missed
source: JS 事件循环(Event Loop), 定时器误差
about: >-
  The clock here beats every 100 ms. Its first beat blocks past the second, which is never made
  up.
hosts: [node, browser]
code: |
  const start = Date.now();
  let runs = 0;

  const clock = setInterval(() => {
    console.log('beat ' + Math.round((Date.now() - start) / 100));
    runs++;
    if (runs === 1) while (Date.now() < start + 310);
    if (runs === 3) clearInterval(clock);
  }, 100);
claims:
  - says: A clock driven by an interval skips a beat when the thread is busy
    prints: [beat 1, beat 3, beat 4]
    holds: {node10: always, node20: always, chrome: always}
