// What compilers make of `import * as`.
function importAll(module) {
  const copy = {};
  for (const name of Object.getOwnPropertyNames(module)) {
    const { get = () => module[name] } = Object.getOwnPropertyDescriptor(module, name);
    Object.defineProperty(copy, name, { get });
  }
  return copy;
}

function copyAll(module) {
  const copy = {};
  for (const name in module) if (Object.hasOwnProperty.call(module, name)) copy[name] = module[name];
  return copy;
}

console.log(copyAll(require('path')).join('a', 'b'));
importAll(require('fs')).stat('.', () => console.log('stat'));
