title: Chrome lets a timer of 32 ms or more wait for one that is due a little later
about: >-
  The first timer is due at 32 ms and the second at about 35 ms. Chrome may run a timer of 32 ms or
  more up to 8 ms late, to save wake-ups, and ranks it by the end of that leeway.
code: |
  setTimeout(() => console.log('due at 32 ms'), 32);
  const end = Date.now() + 4;
  while (Date.now() < end);
  setTimeout(() => console.log('due at 35 ms'), 31);
