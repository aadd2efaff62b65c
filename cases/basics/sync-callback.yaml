title: A callback that is called directly
source: 浏览器事件循环 Node事件循环详解, 同步回调函数
hosts: [node, browser]
code: |
  function callNow(callback) {
    callback();
    console.log('caller ends');
  }

  callNow(() => console.log('callback'));
claims:
  - says: A callback that is called directly runs before its caller ends
    prints: [callback, caller ends]
    holds: {node10: always, node20: always, chrome: always}
