// Preloaded into the fork server. Only forks get past `serve`; Node then goes on to run the
// fork's program as its main script.
'use strict';

const { readlinkSync, writeSync } = require('fs');
const Module = require('module');
const { join } = require('path');
const { beforeCalls, intercept, whenLoaded } = require('./builtins.js');
const { endings } = require('./report.js');
const { onUnforkable } = require('./unforkable.js');

const addon = require(join(__dirname, 'fork.node'));
const control = process.env.LOOPDIFF_CONTROL && require('./control/index.js');

/** Tells the harness that only a whole Node can run this program. */
const NEEDS_A_WHOLE_NODE = '\x1ewhole\x1e';
/** For how many promise jobs after the `exit` event a change of the exit code is still noticed. */
const LAST_JOBS = 1000;

// A fork has the environment of a whole Node, which does without `compact.so`.
if (control) process.env.LD_PRELOAD = process.env.LOOPDIFF_LD_PRELOAD;
else delete process.env.LD_PRELOAD;

// Without this, setting up the streams would stall a fork's first call by page faults.
const { nextTick } = process;
const writeTicks = [];
// An explored program can print its async ids, of which each real tick would use up one.
if (control) process.nextTick = (...call) => writeTicks.push(call);
console.log('');
console.error('');
for (const [callback, ...args] of writeTicks) callback(...args);
process.nextTick = nextTick;
process._tickCallback();

// A fork skips Node's teardown, which is where the exit code is read for the last time.
endings.exiting = (jobs = process.listenerCount('exit') > 0 ? LAST_JOBS : 0) => {
  addon.setExitCode(Number(process.exitCode));
  if (jobs > 0) Promise.resolve(jobs - 1).then(endings.exiting);
};
endings.fatal = addon.exit;
process.reallyExit = (code) => addon.exit(Number(code));

function giveUp() {
  writeSync(2, `\n${NEEDS_A_WHOLE_NODE}\n`);
  addon.exit(1);
}
onUnforkable(giveUp);
// Every fork has the server's seed, unless a schedule gives it one.
if (!control) beforeCalls(Math, ['random'], giveUp);

let serverSeconds = 0;
intercept(process, 'uptime', (call) => call() - serverSeconds);
whenLoaded('perf_hooks', ({ performance }) => {
  const { timeOrigin } = performance;
  // This clock starts some milliseconds before that of `uptime`. The first call of each is slow.
  const lead = () => (control ? 0 : performance.now() - (process.uptime() + serverSeconds) * 1000);
  const leadMs = Math.max(lead(), lead());
  const serverMs = () => serverSeconds * 1000 + leadMs;
  intercept(performance, 'now', (call) => call() - serverMs());
  Object.defineProperty(performance, 'timeOrigin', { get: () => timeOrigin + serverMs() });
});

const [program, home, workingFolder, controlFolder] = addon.serve().split('\0');

// Under control no time has passed, and reading the clock would be a point of the schedule.
if (!control) serverSeconds = process.uptime();
Object.defineProperty(process, 'pid', { value: Number(readlinkSync('/proc/self')) });
process.chdir(workingFolder);
Object.assign(process.env, { HOME: home, PWD: workingFolder, TMPDIR: home });
process.argv[1] = program;

const { runMain } = Module;
Module.runMain = () => runMain.call(Module, program);
if (control) control.beginFork(controlFolder);
