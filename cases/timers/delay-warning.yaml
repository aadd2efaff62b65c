title: Warnings about negative, NaN and infinite delays
about: >-
  Every overflow gives a warning, from a tick that the call queues. Recent versions also warn once
  of a negative delay and once of NaN.
hosts: [node]
code: |
  process.nextTick(() => console.log('earlier tick'));
  for (const delay of [-1, -2, NaN, NaN, undefined, 2 ** 31, Infinity])
    setTimeout(() => {}, delay);
  process.nextTick(() => console.log('later tick'));
