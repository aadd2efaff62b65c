// The first page: the verdict, and then what most needs an answer. That is failures, changes from
// the baseline, scores, how each pair of runtimes differs, and last the list of cases.

import { caseBrowser } from './browse.js';
import { report, routeLink } from './data.js';
import { counted, growingList, h, section, table } from './dom.js';
import { allFailures } from './failures.js';
import { causeSentences, reasonLink, runtimeList } from './parts.js';

const REASONS_AT_FIRST = 4;
const DIGESTS_AT_FIRST = 6;

export function overviewPage(route, notice) {
  const cases = caseBrowser(route);
  const scores = [digests(report.misses, 'runtime'), scoreTable(report.scores)];
  const failures = section('failures', 'Failures', allFailures());
  const conformance = section('scores', 'Conformance', scores);
  const element = h(
    'div',
    null,
    h(
      'header.intro',
      null,
      h('p.brand', null, 'loopdiff'),
      h(report.passed ? 'h1' : 'h1.failed', { tabindex: -1 }, report.headline),
      runtimeList(),
    ),
    notice && h('p.finding', { role: 'alert' }, notice),
    // Where failing to conform is all that went wrong, its causes say more than the first cases.
    report.failsOnlyToConform ? [conformance, failures] : failures,
    section(
      'changes',
      'Changes from the baseline',
      report.changes && changeDigests(report.changes),
    ),
    !report.failsOnlyToConform && conformance,
    section('pairs', 'How the runtimes differ', digests(report.pairs, 'pair')),
    cases.element,
  );
  return { ...cases, element, list: cases.element };
}

function changeDigests(changes) {
  return changes.length > 0
    ? digests(changes, 'upgrade')
    : h('p.quiet', null, 'Nothing has changed.');
}

function digests(all, noun) {
  return (
    all.length > 0 && growingList('div.digests', all, digest, { first: DIGESTS_AT_FIRST, noun })
  );
}

/** A sentence that counts some cases, and the reasons that those have, the commonest first. */
function digest({ heading, detail, filter, reasons }) {
  const reason = ({ name, count, cause, note }) =>
    h(
      'li',
      null,
      h(
        'p.reason',
        null,
        h('b', null, counted(count, 'case')),
        reasonLink(name, filter),
        cause?.changed && h('span.quiet', null, cause.changed),
      ),
      cause && causeSentences(cause),
      note && h('p.quiet', null, note),
    );
  const title = reasons.length > 0 ? h('a', { href: routeLink(filter) }, heading) : heading;
  return h(
    'div.digest',
    null,
    h('h3', null, title),
    detail && h('p.quiet', null, detail),
    growingList('ul', reasons, reason, { first: REASONS_AT_FIRST, noun: 'reason' }),
  );
}

function scoreTable(scores) {
  const topics = new Set(scores.flatMap((score) => score.topics.map(([topic]) => topic)));
  // Cases without a topic count only in the total.
  topics.delete('');
  const line = (name, topic, tallyOf) => {
    const cells = scores.map((score) => scoreCell(tallyOf(score), score.runtime, topic));
    return h('tr', null, h('th', { scope: 'row' }, name), cells);
  };
  const headings = scores.map(({ runtime, target }) => `${runtime} against ${target}`);
  const rows = [
    line(h('b', null, 'All topics'), null, (score) => score.overall),
    [...topics]
      .sort()
      .map((topic) => line(topic, topic, (score) => new Map(score.topics).get(topic))),
  ];
  return scores.length > 0 && table(['Topic', ...headings], rows);
}

function scoreCell(tally, runtime, topic) {
  if (!tally?.total) return h('td.quiet', null, '–');
  const missed = tally.total - tally.passed;
  return h(
    'td',
    null,
    h('progress', { value: tally.passed, max: tally.total, 'aria-hidden': 'true' }),
    h('a', { href: routeLink({ topic, score: runtime }) }, tally.text),
    missed > 0 &&
      h('a.fails', { href: routeLink({ topic, misses: runtime }) }, `${missed} not conforming`),
  );
}
