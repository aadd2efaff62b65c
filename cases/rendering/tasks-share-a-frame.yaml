title: Several tasks can run between two frames
source: JS 事件循环(Event Loop), 视图更新渲染
hosts: [browser]
code: |
  const tasks = 10;
  let finished = 0;
  let frames = 0;

  function countFrame() {
    frames++;
    if (finished < tasks) requestAnimationFrame(countFrame);
    else console.log('fewer frames than tasks: ' + (frames < tasks));
  }

  requestAnimationFrame(() => {
    for (let task = 0; task < tasks; task++) setTimeout(() => finished++, 0);
    requestAnimationFrame(countFrame);
  });
claims:
  - says: The browser does not render after every task
    prints:
      - 'fewer frames than tasks: true'
    holds: {chrome: always}
