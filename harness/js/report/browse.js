// The list of cases, with its search and filters.

import { FILTER_KEYS, matchingRows, report, routeLink } from './data.js';
import { counted, fill, h, select } from './dom.js';
import { matrix, matrixLegend } from './matrix.js';
import { FLAGS, causeLines } from './parts.js';

const ROWS_AT_A_TIME = 400;

/** @param {import('./data.js').Route} initial */
export function caseBrowser(initial) {
  const route = Object.fromEntries(FILTER_KEYS.map((key) => [key, initial[key]]));
  let limit = ROWS_AT_A_TIME;
  const [status, results] = [h('p.status', { role: 'status' }), h('div.matrix')];
  const narrowing = h('div.narrowing');
  const search = h('input', {
    type: 'search',
    value: route.q,
    placeholder: 'Search titles, code and rules  ( / )',
    'aria-label': 'Search',
    oninput: () => change({ q: search.value }),
  });
  const flags = Object.keys(FLAGS).filter((flag) => matchingRows({ only: flag }).length > 0);
  const filters = ['', ...flags].map((only) =>
    h('button', { value: only, onclick: () => change({ only }) }),
  );

  function picker(key, anything, named) {
    const choose = (value) => change({ [key]: value });
    return (
      (named.length > 1 || Boolean(route[key])) &&
      select(key, [['', anything], ...named], route[key], choose)
    );
  }

  /** The filters that only a link can set, each with a way out. */
  function showNarrowing() {
    const { rule, score, misses, pair } = route;
    const isChosen = ({ filter }) =>
      pair ? filter.pair === pair : misses && filter.misses === misses;
    const digest = [...report.pairs, ...(report.changes ?? []), ...report.misses].find(isChosen);
    const cause = () =>
      digest?.reasons.find(({ name }) => name === rule)?.cause ?? report.rules[rule];
    const entries = [
      [
        'rule',
        rule && (Object.hasOwn(report.rules, rule) ? causeLines(cause()) : `Reason: ${rule}`),
      ],
      ['score', score && `The cases in the score of ${score}`],
      ['misses', misses && `The cases on which ${misses} does not conform`],
    ];
    const entry = ([key, text]) =>
      text &&
      h(
        'div',
        null,
        h('div', null, text),
        h('button', { onclick: () => change({ [key]: null }) }, 'Clear'),
      );
    fill(
      narrowing,
      entries.map((it) => entry(it) || null),
    );
  }

  function change(update) {
    Object.assign(route, update);
    showRows(ROWS_AT_A_TIME);
    history.replaceState(history.state, '', routeLink(route));
  }

  function showRows(most) {
    limit = most;
    showNarrowing();
    for (const button of filters) {
      const count = matchingRows({ ...route, only: button.value }).length;
      fill(button, h('b', null, String(count)), FLAGS[button.value]?.filter ?? 'All cases');
      button.setAttribute('aria-pressed', button.value === (route.only ?? ''));
    }
    const rows = matchingRows(route);
    const shown = rows.slice(0, limit);
    const onclick = () => showRows(limit + ROWS_AT_A_TIME);
    status.textContent = `Showing ${shown.length} of ${counted(rows.length, 'case')}`;
    fill(
      results,
      rows.length > 0 ? matrix(shown, route) : h('p.empty', null, 'No case matches.'),
      rows.length > limit && h('button.more', { onclick }, 'Show more'),
    );
  }

  /** Brings a case back into view, as on returning from its page. */
  function reveal(row) {
    const at = matchingRows(route).indexOf(row);
    if (at >= limit) showRows(at + ROWS_AT_A_TIME);
    results.querySelectorAll('.case th a')[at]?.focus();
  }

  function onKey(event) {
    if (event.key !== '/' || event.target === search) return;
    event.preventDefault();
    search.focus();
  }

  const topics = [...new Set(report.rows.map((row) => row.topic))].filter(Boolean).sort();
  const named = (digests, name) =>
    digests
      .filter(({ reasons }) => reasons.length > 0)
      .map(({ filter, sides }) => [filter.pair, name(...sides)]);
  const pairs = [
    ...named(report.changes ?? [], (before, now) => `Changed from ${before} to ${now}`),
    ...named(report.pairs, (first, second) => `${first} and ${second} diverge`),
  ];
  showRows(limit);
  const element = h(
    'section.cases',
    { 'aria-label': 'Cases' },
    h('h2', { tabindex: -1 }, 'Cases'),
    h('div.filters', { role: 'group', 'aria-label': 'Filter' }, filters),
    h(
      'div.search',
      null,
      search,
      picker('pair', 'Any pair of runtimes', pairs),
      picker(
        'topic',
        'Any topic',
        topics.map((topic) => [topic, topic]),
      ),
    ),
    narrowing,
    h('div.key', null, status, matrixLegend()),
    results,
  );
  return { element, onKey, reveal };
}
