// Small pieces that the overview and the page of a case share.

import { sideBySide } from './compare.js';
import { h } from './dom.js';

/** The kinds of case that can be picked out, each with its name on a filter and on a case. */
export const FLAGS = {
  divergent: { filter: 'Divergent', tag: 'diverges' },
  racy: { filter: 'Racy', tag: 'races' },
  myth: {
    filter: 'False claims',
    tag: 'myth',
    hint: 'A claim that is false, or only sometimes true',
  },
  failing: { filter: 'Failing', tag: 'fails' },
  changed: { filter: 'Changed', tag: 'changed' },
};

const GROUP_COLOURS = 4;

export function flagTag(flag) {
  return h(`span.tag.${flag}`, { title: FLAGS[flag].hint }, FLAGS[flag].tag);
}

/** The letter that stands for a group of runtimes with equal outputs. */
export function groupBadge(group) {
  const letter = group < 26 ? String.fromCharCode(65 + group) : String(group + 1);
  return h(`span.badge.group-${group % GROUP_COLOURS}`, null, letter);
}

/** Why a check failed: a sentence, the outputs if it is about outputs, and the command to run. */
export function findingCard({ text, comparison, command }) {
  return h(
    'div.finding',
    null,
    h('p', null, text),
    comparison && sideBySide(comparison),
    command && h('pre.command', null, command),
  );
}
