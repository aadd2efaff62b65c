title: A port adds tasks for waiting messages only after handling one
hosts: [browser]
code: |
  const { port1, port2 } = new MessageChannel();

  port2.onmessage = ({ data }) => {
    console.log('message ' + data);
    setTimeout(() => console.log('timer from message ' + data), 0);
  };

  port1.postMessage(1);
  port1.postMessage(2);
  setTimeout(() => {
    console.log('timer A');
    port1.postMessage(3);
    setTimeout(() => console.log('timer B'), 0);
  }, 0);
