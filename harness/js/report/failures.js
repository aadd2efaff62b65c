// Why a check failed, and what to type next.

import { sideBySide } from './compare.js';
import { caseDetail, report, routeLink } from './data.js';
import { growingList, h } from './dom.js';
import { causeLines } from './parts.js';

const CASES_AT_FIRST = 10;

/** A card for each failure outside any case, and for each case that fails. */
export function allFailures() {
  const card = (row) => {
    const title = h('a', { href: routeLink({ case: row.id }) }, row.title);
    const { path, failures } = caseDetail(row);
    return h(
      'div.finding',
      null,
      h('h3', null, title, h('small', null, path)),
      failureBody(failures),
    );
  };
  const failing = report.rows.filter((row) => row.failure);
  const options = { first: CASES_AT_FIRST, noun: 'failure' };
  return [looseFailures(), failing.length > 0 && growingList('div', failing, card, options)];
}

export function looseFailures() {
  return (
    report.failures.problems.length > 0 && h('div.finding', null, failureBody(report.failures))
  );
}

/** Each problem once, with its outputs if it is about outputs, and then each command once. */
export function failureBody({ problems, commands }) {
  const problem = ({ text, comparison, causes }) => [
    h('p.problem', null, text),
    causes.map(causeLines),
    comparison && sideBySide(comparison),
  ];
  return [problems.map(problem), commands.map(commandLine)];
}

function commandLine([purpose, command]) {
  const code = h('code', null, command);
  async function copy({ target }) {
    // Where a page may not write to the clipboard, the selection is there for the user to copy.
    getSelection().selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(command);
      target.textContent = 'Copied';
    } catch {
      target.textContent = 'Selected';
    }
  }
  return h('p.command', null, h('b', null, purpose), code, h('button', { onclick: copy }, 'Copy'));
}
