// The table of cases by runtimes.

import { report, routeLink } from './data.js';
import { counted, h, table } from './dom.js';
import { flagTag, groupBadge } from './parts.js';

/** The rows under a heading for each topic. Their links keep the route's filters. */
export function matrix(rows, route) {
  const width = report.columns.length + 2;
  const lines = rows.map((row, index) => [
    row.topic !== (rows[index - 1]?.topic ?? '') &&
      h('tr.topic', null, h('th', { colspan: width, scope: 'colgroup' }, row.topic || 'no topic')),
    matrixRow(row, route),
  ]);
  return table(['Case', ...report.columns, 'Cause'], lines);
}

/** What the marks in the cells mean. */
export function matrixLegend() {
  const entry = (mark, text) => h('li', null, mark, text);
  return h(
    'ul.legend',
    null,
    entry(agreesMark(), 'all agree'),
    entry([groupBadge(0), groupBadge(1)], 'same letter, same outputs'),
    entry(raceMark(2), 'outputs in a race'),
    entry(failsMark(), 'fails'),
    entry(h('span.quiet', null, '–'), 'not run'),
  );
}

const agreesMark = () => h('span.badge.quiet', null, '=');
const raceMark = (outputs) => h('span.race', null, `×${outputs}`);
const failsMark = () => h('span.fails', null, '✗');

function matrixRow(row, route) {
  const link = h('a', { href: routeLink({ ...route, case: row.id }) }, row.title);
  const tags = row.flags.filter((flag) => !['divergent', 'racy'].includes(flag)).map(flagTag);
  const rules = row.rules.map((rule) => h('a.rule', { href: routeLink({ rule }) }, rule));
  return h(
    'tr.case',
    null,
    h('th', { scope: 'row' }, link, tags, h('small', null, row.name)),
    row.cells.map((cell) => matrixCell(cell, row.flags.includes('divergent'))),
    h('td.why', null, rules.length > 0 ? rules : row.kinds.join(', ')),
  );
}

function matrixCell({ group, outputs, failed }, diverges) {
  const ran = group !== null;
  const words = [
    ran ? counted(outputs, 'output') : 'not run',
    ran && diverges && `group ${groupBadge(group).textContent}`,
    failed && 'fails',
  ];
  const label = words.filter(Boolean).join(', ');
  const marks = ran
    ? [diverges ? groupBadge(group) : agreesMark(), outputs > 1 && raceMark(outputs)]
    : h('span.quiet', null, '–');
  const content = h(
    'span.marks',
    { role: 'img', 'aria-label': label },
    marks,
    failed && failsMark(),
  );
  return h('td', { title: label }, content);
}
