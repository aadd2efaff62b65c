// Preloaded into the fork server. Only forks get past `serve`; Node then goes on to run the
// fork's program as its main script.
'use strict';

const Module = require('module');
const { dirname, join } = require('path');
const { endings } = require('./report.js');

const addon = require(join(process.cwd(), 'fork.node'));

// Without this, setting up the streams would stall a fork's first call by page faults.
console.log('');
console.error('');
process._tickCallback();

endings.exiting = () => addon.setExitCode(Number(process.exitCode));
endings.fatal = addon.exit;
process.reallyExit = (code) => addon.exit(Number(code));

const program = addon.serve();

const folder = dirname(program);
process.chdir(folder);
Object.assign(process.env, { HOME: folder, PWD: folder, TMPDIR: folder });
process.argv[1] = program;

const { runMain } = Module;
Module.runMain = () => runMain.call(Module, program);
