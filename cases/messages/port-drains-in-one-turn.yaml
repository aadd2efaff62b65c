title: A message posted by a message handler, against an overdue timer
about: >-
  Node delivers it in the same poll phase. In Chrome it is a new task, behind the timer.
hosts: [node, browser]
code: |
  function busyWait(ms) {
    const end = Date.now() + ms;
    while (Date.now() < end);
  }

  const { port1, port2 } = new MessageChannel();

  port2.onmessage = ({ data }) => {
    console.log('message ' + data);
    if (data === 1) {
      setTimeout(() => console.log('timer'), 0);
      busyWait(5);
      port1.postMessage(2);
    } else {
      port2.close();
    }
  };
  port1.postMessage(1);
