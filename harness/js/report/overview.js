// The first page: the verdict, scores, changes, and the matrix with its search and filters.

import { matchingRows, report, routeLink } from './data.js';
import { counted, fill, h, section, select, table } from './dom.js';
import { matrix, matrixLegend } from './matrix.js';
import { FLAGS, findingCard } from './parts.js';

const ROWS_AT_A_TIME = 400;

export function overviewPage(route, notice) {
  const cases = caseBrowser(route);
  const element = h(
    'div',
    null,
    overviewHeader(),
    notice && h('p.finding', { role: 'alert' }, notice),
    section('failures', 'Failures outside any case', report.findings.map(findingCard)),
    section('scores', 'Conformance', scoreTable(report.scores)),
    section('changes', 'Changes from the baseline', report.changes && changeList(report.changes)),
    cases.element,
  );
  return { element, onKey: cases.onKey, reveal: cases.reveal };
}

function overviewHeader() {
  const runtimes = report.runtimes.map(([name, versions]) =>
    h('li', null, h('b', null, name), ' ', versions),
  );
  return h(
    'header.intro',
    null,
    h('p.brand', null, 'loopdiff'),
    h(report.passed ? 'h1' : 'h1.failed', { tabindex: -1 }, report.headline),
    h('ul.runtimes', null, runtimes),
  );
}

function scoreTable(scores) {
  const topics = [
    ...new Set(scores.flatMap((score) => score.topics.map(([topic]) => topic))),
  ].sort();
  const line = (name, tallyOf) =>
    h('tr', null, h('th', { scope: 'row' }, name), scores.map(tallyOf).map(scoreCell));
  const headings = scores.map(({ runtime, target }) => `${runtime} against ${target}`);
  const rows = [
    line(h('b', null, 'All topics'), (score) => score.overall),
    topics.map((topic) => line(topic || 'no topic', (score) => new Map(score.topics).get(topic))),
  ];
  return scores.length > 0 && table(['Topic', ...headings], rows);
}

function scoreCell(tally) {
  if (!tally?.total) return h('td.quiet', null, '–');
  const bar = h('progress', { value: tally.passed, max: tally.total, 'aria-hidden': 'true' });
  return h('td', null, bar, tally.text);
}

function changeList(changes) {
  if (changes.length === 0) return h('p.quiet', null, 'Nothing has changed.');
  const items = changes.map(({ id, name, text }) =>
    h('li', null, id ? h('a', { href: routeLink({ case: id }) }, name) : name, ` ${text}`),
  );
  return h('ul.change-list', { tabindex: 0 }, items);
}

function caseBrowser(initial) {
  const route = { q: initial.q, only: initial.only, topic: initial.topic, rule: initial.rule };
  let limit = ROWS_AT_A_TIME;
  const [status, results] = [h('p.status', { role: 'status' }), h('div.matrix')];
  const search = h('input', {
    type: 'search',
    value: route.q,
    placeholder: 'Search titles, code and rules  ( / )',
    'aria-label': 'Search',
    oninput: () => change({ q: search.value }),
  });
  const flags = Object.keys(FLAGS).filter((flag) => flag !== 'changed' || report.changes);
  const filters = ['', ...flags].map((only) =>
    h('button', { value: only, onclick: () => change({ only }) }),
  );

  function picker(key, values) {
    const names = [...new Set(values)].filter(Boolean).sort();
    const choices = [['', `Any ${key}`], ...names.map((name) => [name, name])];
    return names.length > 0 && select(key, choices, route[key], (name) => change({ [key]: name }));
  }

  function change(update) {
    Object.assign(route, update);
    showRows(ROWS_AT_A_TIME);
    history.replaceState(null, '', routeLink(route));
  }

  function showRows(most) {
    limit = most;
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

  showRows(limit);
  const element = h(
    'section.cases',
    { 'aria-label': 'Cases' },
    h('div.filters', { role: 'group', 'aria-label': 'Filter' }, filters),
    h(
      'div.search',
      null,
      search,
      picker(
        'topic',
        report.rows.map((row) => row.topic),
      ),
      picker(
        'rule',
        report.rows.flatMap((row) => row.rules),
      ),
    ),
    h('div.key', null, status, matrixLegend()),
    results,
  );
  return { element, onKey, reveal };
}
