title: An async function is synchronous up to its first await
source: 浏览器事件循环 Node事件循环详解, async/await 怎么用
hosts: [node, browser]
code: |
  const request = () => new Promise((resolve) => setTimeout(resolve, 10, 'reply'));

  async function load() {
    console.log('before await');
    const reply = await request();
    console.log('after await: ' + reply);
  }

  load();
  console.log('call returned');
claims:
  - says: The code before await runs during the call, and the code after it once the reply is in
    prints:
      - before await
      - call returned
      - 'after await: reply'
    holds: {node10: always, node20: always, chrome: always}
