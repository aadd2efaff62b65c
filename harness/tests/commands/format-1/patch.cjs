'use strict';

process.nextTick = (callback, ...rest) => void Promise.resolve().then(() => callback(...rest));
