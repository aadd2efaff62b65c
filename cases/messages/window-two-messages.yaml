title: Each window message is a task of its own
hosts: [browser]
code: |
  window.onmessage = ({ data }) => console.log('message ' + data);

  window.postMessage(1, '*');
  setTimeout(() => console.log('timer'), 0);
  window.postMessage(2, '*');
