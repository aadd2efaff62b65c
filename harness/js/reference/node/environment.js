// `process.env`: the few variables that real runs get, and nothing of the user's.
'use strict';

module.exports = { HOME: '/case', TMPDIR: '/case', LANG: 'C.UTF-8', TZ: 'UTC', NO_COLOR: '1' };

for (const name of ['PATH', 'PWD']) {
  Object.defineProperty(module.exports, name, { enumerable: true, get: () => host.unsupported(`process.env.${name}`) });
}
