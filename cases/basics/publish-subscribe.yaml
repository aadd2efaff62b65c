title: Publishing calls the subscribers synchronously
source: 浏览器事件循环 Node事件循环详解, 发布者/订阅者模式
about: >-
  The article lists this pattern among the asynchronous ones, but nothing in it is queued.
hosts: [node, browser]
code: |
  const subscribers = new Map();

  function subscribe(topic, callback) {
    subscribers.set(topic, [...(subscribers.get(topic) || []), callback]);
  }

  function publish(topic, message) {
    for (const callback of subscribers.get(topic) || []) callback(message);
  }

  subscribe('news', (message) => console.log('subscriber got ' + message));
  publish('news', 'hello');
  console.log('publish returned');
claims:
  - says: Publishing hands the message to each subscriber
    prints: [subscriber got hello, publish returned]
    holds: {node10: always, node20: always, chrome: always}
  - says: Publish and subscribe is a form of asynchronous code
    prints: [publish returned, subscriber got hello]
    holds: {node10: never, node20: never, chrome: never}
