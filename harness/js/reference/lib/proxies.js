// Remembers the program's proxies. Node prints their targets without calling a trap, and JavaScript cannot.
'use strict';

const { proxies } = require('./formatter.js');

host.global.Proxy = new Proxy(Proxy, {
  construct(Native, args) {
    const proxy = new Native(...args);
    proxies.add(proxy);
    return proxy;
  },
});
