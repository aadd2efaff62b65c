const fs = require('fs');

const calls = [
  ['readFile', 'missing.txt'],
  ['readFile', '/path/to/file'],
  ['readFile', __dirname],
  ['readFile', `${__filename}/inner`],
  ['writeFile', 'missing/file', 'text'],
  ['stat', `${__dirname}/missing`],
  ['readdir', __filename],
  ['rename', 'missing', 'other'],
  ['unlink', 'missing'],
];

async function main() {
  for (const [name, ...args] of calls) {
    try {
      fs[`${name}Sync`](...args);
    } catch (error) {
      console.log(error.message, Object.keys(error).join());
    }
    await new Promise((resolve) => fs[name](...args, (error) => resolve(console.log(error))));
    await fs.promises[name](...args).catch((error) => console.log(error));
  }
  try {
    fs.readFile(__filename);
  } catch (error) {
    console.log(error.code, error.message);
  }
}
main();
