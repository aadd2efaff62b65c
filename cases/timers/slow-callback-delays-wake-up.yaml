title: A slow timer callback does not put off the next wake-up
about: >-
  The first callback runs for 100 ms without looking at the loop's clock. Node 11 then sleeps for as
  long as it would have from the callback's start, and finds both later timers due at once.
hosts: [node]
code: |
  console.log('start');
  setTimeout(() => {
    const end = Date.now() + 100;
    while (Date.now() < end);
  }, 1);
  setTimeout(() => {
    console.log('first timer');
    setImmediate(() => console.log('immediate'));
  }, 130);
  setTimeout(() => console.log('second timer'), 180);
