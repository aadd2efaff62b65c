title: An animation frame follows the microtasks
source: JS 事件循环(Event Loop), 视图更新渲染
about: >-
  Its order against a timer is not fixed, as frame-versus-timer shows.
hosts: [browser]
code: |
  requestAnimationFrame(() => console.log('frame'));
  Promise.resolve()
    .then(() => console.log('then 1'))
    .then(() => console.log('then 2'));
  console.log('script ends');
claims:
  - says: Frame callbacks run after the microtask queue is empty
    prints: [script ends, then 1, then 2, frame]
    holds: {chrome: always}
