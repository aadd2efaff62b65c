// The way to the controller, which is already in the process: `harness/control/addon.rs`.
'use strict';

const { join } = require('path');

const VERBS = ['fork', 'begin', 'reading', 'slow', 'startTimer', 'mark', 'callback', 'timer', 'step', 'socket', 'note'];

const addon = { exports: { isGone: [1] } };
try {
  process.dlopen(addon, join(__dirname, '..', 'control.so'));
} catch {
  // Node may be told to load no addons. The clock and the pool are under control all the same.
}

/** @type {Record<string, (text?: string, value?: any) => void>} */
const tell = {};
const isGone = new Uint8Array(addon.exports.isGone);
VERBS.forEach((verb, number) => {
  tell[verb] = (text, value) => isGone[0] === 0 && addon.exports.tell(number, text, value);
});

const { stringify } = JSON;

/**
 * @param {object} fields
 * @returns {string} Them as members of a JSON object, each after a comma.
 */
const members = (fields) => `,${stringify(fields).slice(1, -1)}`;

/**
 * Adds an entry to the run's journal.
 * @param {string} kind
 * @param {object} fields
 */
const note = (kind, fields) => tell.note(kind + members(fields));

module.exports = { members, note, tell };
