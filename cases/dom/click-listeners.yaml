title: click() calls its listeners before it returns
source: 浏览器事件循环 Node事件循环详解, 事件监听
hosts: [browser]
code: |
  const button = document.createElement('button');
  button.onclick = () => console.log('onclick');
  button.addEventListener('click', () => console.log('listener'));

  button.click();
  console.log('click() returned');
claims:
  - says: Handlers bound with onclick or addEventListener are always asynchronous
    prints: [click() returned, onclick, listener]
    holds: {chrome: never}
