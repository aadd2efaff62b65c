// Rewrites harness/src/reference/language/names.txt from the real runtimes:
//
//     node harness/js/names/record.js CHROME NODE...
//
// Give the oldest and the newest release of each major, and at most 127 in all. A name that comes or
// goes between two of them is unsupported on the releases in between.
'use strict';

const { execFile, execFileSync } = require('child_process');
const fs = require('fs');
const http = require('http');
const os = require('os');
const path = require('path');
const { promisify } = require('util');

const TABLE = path.join(__dirname, '../../src/reference/language/names.txt');

const expression = (file) => fs.readFileSync(path.join(__dirname, file), 'utf8').replace(/;\s*$/, '');

// Standard output is a regular file, as it is for a case.
function askNode(binary, scratch) {
  const file = path.join(scratch, 'names.json');
  const stdio = ['ignore', fs.openSync(file, 'w'), 'inherit'];
  execFileSync(binary, ['--no-warnings', path.join(__dirname, 'node-objects.js')], { stdio, env: {} });
  const release = String(execFileSync(binary, ['-p', 'process.versions.node'])).trim();
  return [release, JSON.parse(fs.readFileSync(file, 'utf8'))];
}

// The page comes from a loopback server, as a case does, which makes it a secure context.
async function askChrome(binary, scratch) {
  const call = `${expression('page-objects.js')}(${expression('builtins.js')}, ${expression('names-of.js')})`;
  const page = `<!doctype html><body><script>document.documentElement.textContent = JSON.stringify(${call});</script>`;
  const server = http.createServer((_, response) => response.setHeader('content-type', 'text/html').end(page));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const { stdout } = await promisify(execFile)(binary, [
    '--headless',
    '--dump-dom',
    '--disable-background-networking',
    '--disable-component-update',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    `--user-data-dir=${scratch}`,
    ...(process.getuid() === 0 ? ['--no-sandbox'] : []),
    `http://127.0.0.1:${server.address().port}/`,
  ]).finally(() => server.close());
  return JSON.parse(stdout.slice(stdout.indexOf('{'), stdout.lastIndexOf('}') + 1));
}

/** `[0, 1, 2, 4]` becomes `a-c,e`, if those are the names of all runtimes. */
function ranges(runtimes, all) {
  const inside = (runtime) => runtimes.includes(runtime - 1) && runtimes.includes(runtime + 1);
  const ends = runtimes.filter((runtime) => !inside(runtime));
  return ends.map((end, at) => (at === 0 ? '' : runtimes.includes(end - 1) ? '-' : ',') + all[end]).join('');
}

function table(answers) {
  const owners = new Map();
  const all = answers.map(([runtime]) => runtime);
  for (const [runtime, [, found]] of answers.entries()) {
    for (const [owner, names] of Object.entries(found)) {
      for (const name of new Set(names.filter((text) => /^\S+$/.test(text)))) {
        const key = `${owner} ${name}`;
        owners.set(key, [...(owners.get(key) || []), runtime]);
      }
    }
  }
  const lines = new Map();
  for (const key of [...owners.keys()].sort()) {
    const [owner, name] = key.split(' ');
    const start = `${owner} ${ranges(owners.get(key), all)}`;
    lines.set(start, `${lines.get(start) || start} ${name}`);
  }
  return [all.join(' '), ...[...lines.values()].sort()].join('\n') + '\n';
}

async function main(chrome, ...nodes) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'loopdiff-names-'));
  try {
    const answers = nodes.map((binary) => askNode(binary, scratch));
    answers.sort(([first], [second]) => first.localeCompare(second, 'en', { numeric: true }));
    fs.writeFileSync(TABLE, table([...answers, ['chrome', await askChrome(chrome, scratch)]]));
  } finally {
    fs.rmSync(scratch, { recursive: true });
  }
}

main(...process.argv.slice(2));
