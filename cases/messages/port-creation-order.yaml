title: Messages on two channels
about: >-
  Node empties each port's queue in one go, oldest port first. Chrome delivers one message per
  task.
hosts: [node, browser]
code: |
  const older = new MessageChannel();
  const newer = new MessageChannel();

  function listen(name, port) {
    port.onmessage = ({ data }) => {
      console.log(`${name} ${data}`);
      if (data === 2) port.close();
    };
  }

  listen('newer', newer.port2);
  listen('older', older.port2);
  for (const number of [1, 2]) {
    newer.port1.postMessage(number);
    older.port1.postMessage(number);
  }
