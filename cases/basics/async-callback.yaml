title: A callback that is handed to a timer
source: 浏览器事件循环 Node事件循环详解, 异步回调函数
hosts: [node, browser]
code: |
  function callLater(callback) {
    setTimeout(callback, 1000);
    console.log('caller ends');
  }

  callLater(() => console.log('callback'));
claims:
  - says: A callback that is handed to a timer runs after its caller ends
    prints: [caller ends, callback]
    holds: {node10: always, node20: always, chrome: always}
