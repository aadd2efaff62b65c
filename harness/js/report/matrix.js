// The table of cases by runtimes.

import { reasonsOf, report, routeLink } from './data.js';
import { counted, h, table } from './dom.js';
import { flagTag, groupBadge, reasonLink } from './parts.js';

/** The rows under a heading for each topic. Their links keep the route's filters. */
export function matrix(rows, route) {
  const width = report.columns.length + 2;
  const lines = rows.map((row, index) => [
    row.topic !== (rows[index - 1]?.topic ?? '') &&
      h('tr.topic', null, h('th', { colspan: width, scope: 'colgroup' }, row.topic || 'no topic')),
    matrixRow(row, route),
  ]);
  return table(['Case', ...report.columns, 'Why'], lines);
}

/** What the marks in the cells mean. */
export function matrixLegend() {
  const entry = (mark, text) => h('li', null, mark, text);
  return h(
    'ul.legend',
    null,
    occurs('agree') && entry(plainMark('agree'), 'all agree'),
    occurs('diverge') && entry([groupBadge(0), groupBadge(1)], 'same letter, same outputs'),
    occurs('undecided') && entry(plainMark('undecided'), 'undecided'),
    occurs(null) && entry(plainMark(null), 'ran, with nothing to compare'),
    hasFlag('racy') && entry(raceMark(2), 'outputs in a race'),
    hasFlag('failing') && entry(failsMark(), 'fails'),
    hasFlag('known') && entry(knownMark(), 'known failure'),
    entry(h('span.quiet', null, '–'), 'not run'),
  );
}

const occurs = (verdict) => report.rows.some((row) => row.verdict === verdict);
const hasFlag = (flag) => report.rows.some((row) => row.flags.includes(flag));
const plainMark = (verdict) =>
  h('span.badge.quiet', null, { agree: '=', undecided: '?' }[verdict] ?? '•');
const raceMark = (outputs) => h('span.race', null, `×${outputs}`);
const failsMark = () => h('span.fails', null, '✗');
const knownMark = () => h('span.known', null, '(✗)');

function matrixRow(row, route) {
  const link = h('a', { href: routeLink({ ...route, case: row.id }) }, row.title);
  const tags = row.flags
    .filter((flag) => ['failing', 'known', 'changed'].includes(flag))
    .map(flagTag);
  const myths = row.myths.map((myth) => h('p.myth', null, myth));
  const reasons = reasonsOf(row, route).map((reason) => reasonLink(reason));
  return h(
    'tr.case',
    null,
    h('th', { scope: 'row' }, link, tags, h('small', null, row.name), myths),
    row.cells.map((cell) => matrixCell(cell, row.verdict)),
    // A rule that makes two runtimes differ is not why a check fails.
    h(
      'td.why',
      null,
      row.failure && h('p.fails', null, row.failure),
      !row.failure || route.pair || route.misses ? reasons : null,
    ),
  );
}

function matrixCell({ group, outputs, failed, known }, verdict) {
  const ran = group !== null;
  const diverges = verdict === 'diverge';
  const words = [
    ran ? counted(outputs, 'output') : 'not run',
    ran && (diverges ? `group ${groupBadge(group).textContent}` : verdict),
    failed && 'fails',
    known && 'known failure',
  ];
  const label = words.filter(Boolean).join(', ');
  const plain = (verdict !== null || !(failed || known)) && plainMark(verdict);
  const marks = ran
    ? [diverges ? groupBadge(group) : plain, outputs > 1 && raceMark(outputs)]
    : h('span.quiet', null, '–');
  const content = h(
    'span.marks',
    { role: 'img', 'aria-label': label },
    marks,
    failed && failsMark(),
    known && knownMark(),
  );
  return h('td', { title: label }, content);
}
