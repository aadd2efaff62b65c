// Measures the time to the first failure of each race: by plain repetition, with loopdiff, and with
// a peer's command if one is given. Run it in a copy of this folder, after `npm install`.
// Usage: node measure.js LOOPDIFF TRIALS [PEER...]
'use strict';

const { spawnSync } = require('child_process');
const { join } = require('path');

const [loopdiff, trials, ...peer] = process.argv.slice(2);
/** For how many seconds plain repetition and the peer go on. */
const PATIENCE = { plain: 5, peer: 60 };
const REPLAYS = 20;

const mocha = [process.execPath, join(__dirname, 'node_modules/mocha/bin/_mocha'), '--exit'];
const patient = ['--timeout', '60000'];
const ours = ['mkdirp', 'write-file-atomic', 'jfs', 'fs-extra', 'node-persist', 'jsonfile', 'archiver', 'get-port', 'agentkeepalive'];
const nedbs = ['ensureIndex can be called before a loadDatabase', 'database loading will not work and no data will be inserted'];
const races = [
  ...nedbs.map((title, index) => [`nedb-${index + 1}`, 'node_modules/nedb', 'test/db.test.js', title]),
  ...ours.map((name) => [name, '.', 'triggers.js', name]),
];

const run = (cwd, [command, ...words]) => spawnSync(command, words, { cwd, encoding: 'utf8' });
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

function secondsToFailure(cwd, command, patience) {
  for (const start = Date.now(); Date.now() - start < patience * 1000; ) {
    const { status, stdout, stderr } = run(cwd, command);
    if (/\d failing/.test(stdout)) return (Date.now() - start) / 1000;
    if (status !== 0) throw new Error(`${command.join(' ')} ran no test:\n${stderr}`);
  }
  return Infinity;
}

for (const [name, cwd, file, title] of races) {
  const test = [...mocha, ...patient, file, '--fgrep', title];
  const each = (measure) => Array.from({ length: trials }, (_, seed) => measure(seed));
  const explore = (seed, runs) => {
    const words = [loopdiff, 'explore', '--runs', runs, '--seed', seed, '--format', 'json', '--', ...test];
    return Object.values(JSON.parse(run(cwd, words).stdout).runtimes)[0];
  };
  const last = { finding: undefined };
  const found = each((seed) => {
    // A seed's first schedules are the same in a longer search, which is made only where it is needed.
    const short = explore(seed, 6);
    const survey = short.first_failure_seconds ? short : explore(seed, 50);
    last.finding = survey.tests.find(({ health }) => health === 'flaky') ?? last.finding;
    return survey.first_failure_seconds ?? Infinity;
  });
  const replay = () => run(cwd, [loopdiff, 'replay', last.finding.schedule]).status !== 0;
  console.log({
    name,
    loopdiff: median(found),
    replays: last.finding && Array.from({ length: REPLAYS }, replay).filter(Boolean).length,
    when: last.finding?.delays.map(({ when }) => when),
    plain: secondsToFailure(cwd, test, PATIENCE.plain),
    peer: peer.length > 0 && median(each(() => secondsToFailure(cwd, [...peer, ...test], PATIENCE.peer))),
  });
}
