// Each test passes on an idle machine, and fails when one call inside a released package is slow.
/* global afterEach, beforeEach, it */
'use strict';

const assert = require('assert');
const fs = require('fs');
const http = require('http');
const net = require('net');
const os = require('os');
const path = require('path');
const { promisify } = require('util');

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
/** Starts the second a little after the first, as a second request to a server would. */
const overlap = (first, second) => Promise.all([first(), sleep(20).then(second)]);

let folder;
const inFolder = (...names) => path.join(folder, ...names);
beforeEach(() => (folder = fs.mkdtempSync(path.join(os.tmpdir(), 'race-'))));
afterEach(() => fs.rmSync(folder, { recursive: true, force: true }));

// It asks whether a folder exists, and makes it later.
it('mkdirp', () => {
  path.exists = fs.exists;
  const mkdirp = promisify(require('mkdirp-0').mkdirp);
  return overlap(
    () => mkdirp(inFolder('a', 'b'), 0o755),
    () => mkdirp(inFolder('a', 'c'), 0o755),
  );
});

// Two writes to one file are not queued, so the first can be renamed into place last.
it('write-file-atomic', async () => {
  const write = promisify(require('write-file-atomic'));
  await overlap(
    () => write(inFolder('f'), 'old'),
    () => write(inFolder('f'), 'new'),
  );
  assert.strictEqual(fs.readFileSync(inFolder('f'), 'utf8'), 'new');
});

// Each save reads the whole store and writes it back, so one can be lost.
it('jfs', async () => {
  const store = new (require('jfs'))(inFolder('store.json'));
  const save = promisify(store.save.bind(store));
  await overlap(
    () => save('a', {}),
    () => save('b', {}),
  );
  assert.deepStrictEqual(Object.keys(store.allSync()).sort(), ['a', 'b']);
});

// ensureFile finds no file, and later writes an empty one over what has come since.
it('fs-extra', async () => {
  const ensureFile = promisify(require('fs-extra').ensureFile);
  await overlap(
    () => ensureFile(inFolder('log')),
    () => ensureFile(inFolder('log')).then(() => fs.appendFileSync(inFolder('log'), 'line')),
  );
  assert.strictEqual(fs.readFileSync(inFolder('log'), 'utf8'), 'line');
});

// Two values for one key are written at once.
it('node-persist', async () => {
  const open = () => {
    const storage = require('node-persist').create({ dir: folder });
    storage.initSync();
    return storage;
  };
  const storage = open();
  await overlap(
    () => storage.setItem('key', 'old'),
    () => storage.setItem('key', 'new'),
  );
  assert.strictEqual(open().getItemSync('key'), 'new');
});

// A write empties the file first, so a reader can find no JSON in it.
it('jsonfile', async () => {
  const { readFile, writeFile } = require('jsonfile');
  fs.writeFileSync(inFolder('f'), '1');
  await overlap(
    () => promisify(writeFile)(inFolder('f'), 2),
    () => promisify(readFile)(inFolder('f')),
  );
});

// Files go into the archive in the order in which their lstat calls finish.
it('archiver', async () => {
  const [archive, names] = [require('archiver')('tar'), []];
  archive.on('entry', ({ name }) => names.push(name)).resume();
  for (const name of ['a', 'b']) {
    fs.writeFileSync(inFolder(name), name);
    archive.file(inFolder(name), { name });
    await sleep(5);
  }
  await archive.finalize();
  assert.deepStrictEqual(names, ['a', 'b']);
});

// A port that was found free is not held, so a second caller is given it too.
it('get-port', async () => {
  const getPort = require('get-port');
  const port = await getPort();
  const servers = [];
  const serve = async () => {
    const found = await getPort({ port, host: '127.0.0.1' });
    await fs.promises.writeFile(inFolder('port'), String(found));
    const server = net.createServer();
    servers.push(server);
    await new Promise((resolve, reject) => server.on('error', reject).listen(found, '127.0.0.1', resolve));
  };
  await overlap(serve, serve).finally(() => servers.forEach((server) => server.close()));
});

// A kept socket is used again before the agent has heard that the server closed it.
it('agentkeepalive', async () => {
  const agent = new (require('agentkeepalive'))();
  const server = http.createServer((request, response) => {
    response.end();
    setTimeout(() => request.socket.destroy(), 10);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const get = () =>
    new Promise((resolve, reject) => {
      const options = { agent, host: '127.0.0.1', port: server.address().port };
      http.get(options, (response) => response.on('end', resolve).resume()).on('error', reject);
    });
  try {
    await get();
    await sleep(30);
    await get();
  } finally {
    agent.destroy();
    server.close();
  }
});
