title: A generator runs only when it is asked for a value
source: 浏览器事件循环 Node事件循环详解, Generator
hosts: [node, browser]
code: |
  function request() {
    console.log('request sent');
    return 'response';
  }

  function* load() {
    const reply = yield request();
    return reply;
  }

  const show = ({ value, done }) => console.log(`value ${value}, done ${done}`);
  const steps = load();
  console.log('created');
  show(steps.next());
  show(steps.next());
claims:
  - says: The first next() stops at the yield, and the second finishes with no value
    prints:
      - created
      - request sent
      - value response, done false
      - value undefined, done true
    holds: {node10: always, node20: always, chrome: always}
