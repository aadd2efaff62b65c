title: A monitor sees an uncaught error before its handler
hosts: [node]
code: |
  process.on('uncaughtException', () => console.log('handler'));
  process.on('uncaughtExceptionMonitor', () => console.log('monitor'));
  throw new Error('planned');
