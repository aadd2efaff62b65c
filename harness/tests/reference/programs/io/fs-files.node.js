const fs = require('fs');
const { promisify } = require('util');

async function main() {
  await promisify(fs.mkdir)('folder');
  await fs.promises.writeFile('folder/b', 'é');
  await promisify(fs.appendFile)('folder/b', Buffer.from('!'));
  fs.copyFileSync('folder/b', 'folder/c');
  await fs.promises.rename('folder/c', 'folder/a');
  console.log(await fs.promises.readdir('folder'), fs.readdirSync('.'));
  console.log(await fs.promises.readFile('folder/a'), fs.readFileSync('./folder/b', 'utf8'));
  console.log(fs.statSync('folder/a').size, (await fs.promises.lstat('folder')).isDirectory());
  console.log(await promisify(fs.exists)('folder/c'), fs.existsSync(__filename));
  console.log(fs.readFileSync(__filename, 'utf8').includes('own text'));

  const output = await promisify(fs.open)('log', 'w');
  console.log((await promisify(fs.write)(output, 'one two')).bytesWritten);
  fs.closeSync(output);
  const input = fs.openSync('log', 'r');
  fs.read(input, Buffer.alloc(3), 0, 3, 4, (error, count, buffer) => {
    console.log(error, count, buffer.toString());
    fs.close(input, (...args) => console.log(args));
  });
}
main();
