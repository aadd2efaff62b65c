// The page of one case.

import { sideBySide } from './compare.js';
import { caseDetail, matchingRows, routeLink } from './data.js';
import { h, section, table } from './dom.js';
import { findingCard, flagTag, groupBadge } from './parts.js';
import { sourceView } from './source.js';
import { stepper } from './stepper.js';

export function casePage(row, route) {
  const detail = caseDetail(row);
  const steps = detail.traces.length > 0 && stepper(row.code, detail.traces, detail.pair);
  const element = h(
    'article',
    null,
    caseNavigation(row, route),
    caseHeader(row, detail),
    section('failures', 'Failures', detail.findings.map(findingCard)),
    h(
      'div.split',
      null,
      section('program', 'Program', sourceView(row.code)),
      h(
        'div',
        null,
        section('outputs', 'Outputs', groupColumns(detail.groups), detail.notes.map(quietNote)),
        section('causes', 'Why they differ', detail.differences.map(differenceCard)),
      ),
    ),
    section('strays', 'Seen outside the ordinary set', comparisons(detail.strays)),
    section('changes', 'Changes from the baseline', comparisons(detail.changes)),
    section('claims', 'Claims', claimTable(detail.claims)),
    steps && section('steps', 'Step through the loop', quietNote(STEPPER_HELP), steps.element),
  );
  return { element, title: row.title, onKey: steps ? steps.onKey : undefined };
}

const STEPPER_HELP = 'One callback at a time on the reference loop. Use the ← and → keys.';

function quietNote(text) {
  return h('p.quiet', null, text);
}

function comparisons(list) {
  return list.map((columns) => sideBySide(columns));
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

function caseHeader(row, { path, source, about }) {
  return h(
    'header.intro',
    null,
    h('h1', { tabindex: -1 }, row.title),
    h('p.meta', null, h('code', null, path), row.flags.map(flagTag)),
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
  const reasons = causes.map(({ rule, sentences, changed }) =>
    h(
      'div.cause',
      null,
      h(
        'p',
        null,
        h('a.rule', { href: routeLink({ rule }) }, rule),
        changed && h('span.quiet', null, changed),
      ),
      sentences.map(([runtime, does]) =>
        h('p', null, h('b', null, runtime), withCode(` ${does}.`)),
      ),
    ),
  );
  return h('div.difference', null, h('p', null, summary), reasons);
}

/** A rule's sentence marks code with backticks. */
function withCode(sentence) {
  return sentence.split('`').map((part, index) => (index % 2 ? h('code', null, part) : part));
}

function claimTable(claims) {
  const runtimes = [...new Set(claims.flatMap((claim) => claim.holds.map(([name]) => name)))];
  const rows = claims.map((claim) => {
    const truths = new Map(claim.holds);
    const cells = runtimes.map((name) => truthCell(truths.get(name), claim.about.includes(name)));
    const statement = h(
      'th',
      { scope: 'row' },
      h('p', null, h('q', null, claim.says), claim.myth && flagTag('myth')),
      h(
        'p.predicts',
        null,
        claim.prints.map((line) => h('code', null, line)),
      ),
    );
    return h('tr', null, statement, cells);
  });
  return rows.length > 0 && table(['Claim, and what it predicts', ...runtimes], rows);
}

function truthCell(truth, isClaimed) {
  if (!truth) return h('td.quiet', null, '–');
  if (isClaimed) return h('td', null, h(`span.tag.${truth}`, null, truth));
  return h('td.quiet', null, truth, h('small', null, 'not claimed'));
}
