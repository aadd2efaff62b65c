title: A child closes after its output has ended
about: >-
  Its exit may come before or after its output, but close comes after both.
hosts: [node]
code: |
  const { spawn } = require('child_process');

  const child = spawn(process.execPath, ['-e', 'console.log(1)']);
  let left = 2;
  const settle = () => --left || console.log('exit and end of output');
  child.stdout.on('end', settle).resume();
  child.on('exit', settle).on('close', () => setImmediate(() => console.log('close')));
