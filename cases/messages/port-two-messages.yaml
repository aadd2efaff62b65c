title: A port's second message falls behind later timers
about: >-
  A post to a port that already has a task queues nothing. The other messages get their tasks once
  the first has been handled.
hosts: [browser]
code: |
  const { port1, port2 } = new MessageChannel();

  port2.onmessage = ({ data }) => {
    console.log('message ' + data);
    Promise.resolve().then(() => console.log('then ' + data));
    setTimeout(() => console.log('timer from message ' + data), 0);
  };

  port1.postMessage(1);
  setTimeout(() => console.log('timer A'), 0);
  port1.postMessage(2);
  setTimeout(() => console.log('timer B'), 0);
  port1.postMessage(3);
