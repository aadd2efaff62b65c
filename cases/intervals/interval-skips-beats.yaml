title: A blocked interval drops the beats that it missed
source: JS 事件循环(Event Loop), 定时器误差
about: >-
  A clock that beats every 50 ms should beat six times in 325 ms. Its first beat blocks for more
  than three periods, and those are never made up.
hosts: [node, browser]
code: |
  let beats = 0;

  const clock = setInterval(() => {
    if (++beats > 1) return;
    const end = Date.now() + 180;
    while (Date.now() < end);
  }, 50);

  setTimeout(() => {
    clearInterval(clock);
    console.log('fewer than six beats: ' + (beats < 6));
  }, 325);
claims:
  - says: A clock driven by an interval skips beats when the thread is busy
    prints:
      - 'fewer than six beats: true'
    holds: {node10: always, node20: always, chrome: always}
