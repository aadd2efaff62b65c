// `process.env`: the few variables that real runs get, and nothing of the user's.
'use strict';

module.exports = { HOME: '/case', TMPDIR: '/case', LANG: 'C.UTF-8', TZ: 'UTC', NO_COLOR: '1' };

for (const name of ['PATH', 'PWD']) {
  Object.defineProperty(module.exports, name, { enumerable: true, get: () => host.unsupported(`process.env.${name}`) });
}

// The size of the pool decides which work requests can overtake one another, and is not modelled.
Object.defineProperty(module.exports, 'UV_THREADPOOL_SIZE', {
  set(size) {
    host.unsupported(`setting UV_THREADPOOL_SIZE to ${size}`);
  },
});
