// Prints this Node's versions, and the files whose change could change them.
'use strict';

const fs = require('fs');

const maps = fs.existsSync('/proc/self/maps') ? fs.readFileSync('/proc/self/maps', 'utf8') : '';
const libraries = new Set(maps.match(/\/.*\/lib(uv|node)\.so.*/g));

if (!process.versions.bun && !process.versions.deno) {
  console.log(
    JSON.stringify({
      version: process.versions.node,
      libuv: Number(process.versions.uv.split('.')[1]),
      files: [process.execPath, ...libraries],
    }),
  );
}
