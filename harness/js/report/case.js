// The page of one case.

import { sideBySide } from './compare.js';
import { caseDetail, matchingRows, report, routeLink } from './data.js';
import { h, section, table } from './dom.js';
import { failureBody, looseFailures } from './failures.js';
import { causeLines, flagTag, groupBadge, runtimeList } from './parts.js';
import { sourceView } from './source.js';
import { stepper } from './stepper.js';

/** How many characters of output fit across half the page. */
const HALF_WIDTH = 64;

export function casePage(row, route) {
  const detail = caseDetail(row);
  const isWholeReport = report.rows.length === 1;
  const steps = detail.traces.length > 0 && stepper(row.code, detail.traces, detail.pair);
  const element = h(
    'article',
    null,
    isWholeReport ? reportVerdict() : caseNavigation(row, route),
    caseHeader(row, detail),
    isWholeReport && section('failures', 'Failures outside the case', looseFailures()),
    section(
      'failures',
      'Why it fails',
      row.failure && h('div.finding', null, failureBody(detail.failures)),
    ),
    section('known', 'Known failures', detail.known.map(comparisonCard)),
    section('changes', 'Changes from the baseline', detail.changes.map(comparisonCard)),
    h(
      needsFullWidth(detail.groups) ? 'div.split.stacked' : 'div.split',
      null,
      section('program', 'Program', detail.file && quietNote(detail.file), sourceView(row.code)),
      h(
        'div',
        null,
        section('races', 'Which lines race', detail.races.map(raceCard)),
        section('outputs', 'Outputs', groupColumns(detail.groups), detail.notes.map(quietNote)),
        section('strays', 'Seen outside the ordinary set', detail.strays.map(sideBySide)),
        section('causes', 'How the runtimes differ', detail.differences.map(differenceCard)),
      ),
    ),
    section('claims', 'Claims', claimTable(detail.claims)),
    section(
      'steps',
      'Step through the loop',
      quietNote(detail.aboutTraces),
      steps && steps.element,
    ),
  );
  return { element, title: row.title, onKey: steps ? steps.onKey : undefined };
}

function needsFullWidth(groups) {
  const lines = groups.flatMap(({ outputs, chosen }) => outputs[chosen]?.lines ?? []);
  return groups.length > 2 || lines.some((line) => (line.length + 6) * groups.length > HALF_WIDTH);
}

function reportVerdict() {
  const headline = h(report.passed ? 'p.headline' : 'p.headline.failed', null, report.headline);
  return h('div.whole', null, headline, runtimeList());
}

function quietNote(text) {
  return h('p.quiet', null, text);
}

function caseNavigation(row, route) {
  const rows = matchingRows(route);
  const at = rows.indexOf(row);
  const link = (text, rel, target) =>
    at >= 0 && target && h('a', { rel, href: routeLink({ ...route, case: target.id }) }, text);
  return h(
    'nav',
    null,
    h('a.up', { href: routeLink({ ...route, case: null }) }, '← All cases'),
    at >= 0 && h('span.quiet', null, `${at + 1} of ${rows.length}`),
    link('Previous', 'prev', rows[at - 1]),
    link('Next', 'next', rows[at + 1]),
  );
}

function caseHeader(row, { path, source, about, verdict }) {
  return h(
    'header.intro',
    null,
    h('h1', { tabindex: -1 }, row.title),
    h('p.meta', null, h('code', null, path), row.flags.map(flagTag)),
    h('p.verdict', null, verdict),
    about && h('p.about', null, about),
    source && quietNote(`Source: ${source}`),
  );
}

function groupColumns(groups) {
  const columns = groups.map((group, index) => ({
    ...group,
    heading: [groups.length > 1 && groupBadge(index), group.heading],
  }));
  return columns.length > 0 && sideBySide(columns);
}

function differenceCard({ summary, causes }) {
  return h('div.difference', null, h('p', null, summary), causes.map(causeLines));
}

function comparisonCard(card) {
  return h('div.change', null, differenceCard(card), card.columns && sideBySide(card.columns));
}

function raceCard({ runtimes, why, lines }) {
  const chips = lines.map((line) => h('code', null, line));
  return h(
    'div.difference',
    null,
    h('p', null, h('b', null, runtimes), why && `: ${why}`),
    h('p.predicts', null, chips),
  );
}

function claimTable(claims) {
  const runtimes = [...new Set(claims.flatMap((claim) => claim.holds.map(([name]) => name)))];
  const rows = claims.map((claim) => {
    const truths = new Map(claim.holds);
    const cells = runtimes.map((name) => truthCell(truths.get(name), claim, name));
    const statement = h(
      'th',
      { scope: 'row' },
      h('p', null, h('q', null, claim.says), claim.myth && h('span.tag.myth', null, claim.myth)),
      h(
        'p.predicts',
        null,
        claim.order && h('small', null, 'In this order, whatever lies between:'),
        claim.prints.map((line) => h('code', null, line)),
      ),
    );
    return h('tr', null, statement, cells);
  });
  return rows.length > 0 && table(['Claim, and what it predicts', ...runtimes], rows);
}

function truthCell(truth, { about, sampled }, name) {
  if (!truth) return h('td.quiet', null, '–');
  const limit = sampled.includes(name) && h('small', null, 'as far as seen');
  if (about.includes(name)) return h('td', null, h(`span.tag.${truth}`, null, truth), limit);
  return h('td.quiet', null, truth, limit, h('small', null, 'not claimed'));
}
