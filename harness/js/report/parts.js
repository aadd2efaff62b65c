// Small pieces that the overview and the page of a case share.

import { report, routeLink } from './data.js';
import { h } from './dom.js';

/** The kinds of case that can be picked out, each with its name on a filter and on a case. */
export const FLAGS = {
  failing: { filter: 'Failing', tag: 'fails' },
  known: { filter: 'Known failures', tag: 'known failure' },
  changed: { filter: 'Changed', tag: 'changed' },
  divergent: { filter: 'Divergent', tag: 'diverges' },
  undecided: { filter: 'Undecided', tag: 'undecided' },
  racy: { filter: 'Racy', tag: 'races' },
  // A tag beside a title would call the title false, so the claim itself is shown.
  myth: { filter: 'False claims' },
};

const GROUP_COLOURS = 4;

export function flagTag(flag) {
  return FLAGS[flag].tag && h(`span.tag.${flag}`, null, FLAGS[flag].tag);
}

/** The letter that stands for a group of runtimes with equal outputs. */
export function groupBadge(group) {
  const letter = group < 26 ? String.fromCharCode(65 + group) : String(group + 1);
  return h(`span.badge.group-${group % GROUP_COLOURS}`, null, letter);
}

export function runtimeList() {
  const item = ([name, versions]) => h('li', null, h('b', null, name), ' ', versions);
  return h('ul.runtimes', null, report.runtimes.map(item));
}

/**
 * A link to the cases that have this reason: a rule, or else a kind of difference.
 * @param {string} reason
 * @param {import('./data.js').Route} [within] Further filters.
 */
export function reasonLink(reason, within) {
  const name = Object.hasOwn(report.rules, reason) ? 'a.rule' : 'a.kind';
  return h(name, { href: routeLink({ ...within, rule: reason }) }, reason);
}

/** @typedef {{rule: string, sentences: [string, string][], changed?: string}} Cause */

/** @param {Cause} cause */
export function causeSentences({ sentences }) {
  return sentences.map(([runtime, does]) =>
    h('p', null, h('b', null, runtime), withCode(` ${does}.`)),
  );
}

/** @param {Cause} cause */
export function causeLines(cause) {
  const changed = cause.changed && h('span.quiet', null, cause.changed);
  return h('div.cause', null, h('p', null, reasonLink(cause.rule), changed), causeSentences(cause));
}

/** A rule's sentence marks code with backticks. */
export function withCode(sentence) {
  return sentence.split('`').map((part, index) => (index % 2 ? h('code', null, part) : part));
}
