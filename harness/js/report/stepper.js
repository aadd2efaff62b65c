// Steps through the reference's traces, two at a time.

import { fill, h, select } from './dom.js';
import { withCode } from './parts.js';
import { sourceView } from './source.js';
import { align, partingRow } from './timeline.js';

const WAITING_SHOWN = 12;

/** `traces` have a `label`, `callbacks`, and `steps` that refer to the callbacks by index. */
export function stepper(code, traces, pair) {
  const panes = pair.map((chosen, side) => tracePane(code, traces, chosen, side, realign));
  const slider = h('input', {
    type: 'range',
    min: 0,
    'aria-label': 'Step',
    oninput: () => go(slider.valueAsNumber),
  });
  const position = h('output.position');
  const fork = h('button.fork', { onclick: () => go(forkRow) }, 'First difference');
  let at = 0;
  let rows;
  let forkRow;

  function realign() {
    const [left, right] = [panes[0].trace(), panes.at(-1).trace()];
    rows = align(left, right);
    forkRow = partingRow(left, right, rows);
    fork.hidden = forkRow < 0;
    slider.max = rows.length - 1;
    go(at);
  }

  function go(row) {
    at = Math.max(0, Math.min(row, rows.length - 1));
    slider.value = at;
    position.textContent = `Step ${at + 1} of ${rows.length}`;
    panes.forEach((pane, side) =>
      pane.show(rows[at][side], rows[at][side] === rows[at - 1]?.[side]),
    );
  }

  /** Handles a key pressed anywhere on the page. Home and End count only inside the stepper. */
  function onKey(event) {
    const isInside = element.contains(event.target) && !event.target.closest('select');
    const jumps = isInside ? { Home: 0, End: Infinity } : {};
    const row = { ArrowLeft: at - 1, ArrowRight: at + 1, ...jumps }[event.key];
    if (row === undefined) return;
    event.preventDefault();
    go(row);
    if (element.getBoundingClientRect().top > innerHeight / 2) element.scrollIntoView();
  }

  const controls = h(
    'div.controls',
    null,
    h('button.back', { onclick: () => go(at - 1) }, '← Back'),
    h('button.forward', { onclick: () => go(at + 1) }, 'Next →'),
    slider,
    position,
    fork,
  );
  const sides = h(
    'div.panes',
    null,
    panes.map((pane) => pane.element),
  );
  const element = h('div.stepper', { tabindex: -1 }, controls, sides);
  realign();
  return { element, onKey };
}

function tracePane(code, traces, chosen, side, onChange) {
  let trace = traces[chosen];
  const choices = traces.map(({ label }, index) => [index, label]);
  const picker = select(side === 0 ? 'Left trace' : 'Right trace', choices, chosen, (index) => {
    trace = traces[index];
    onChange();
  });
  const source = sourceView(code);
  const [clock, running, state] = [h('span.clock'), h('p.running'), h('div.state')];
  const epilogue = h('div.epilogue');

  /** A side stands still once it has ended, or while the other catches up with its output. */
  function show(index, standsStill) {
    const step = trace.steps[index];
    const ran = trace.callbacks[step.ran];
    const isLast = index === trace.steps.length - 1;
    const phase = standsStill && isLast ? 'ended' : step.phase;
    fill(clock, h('b.phase', null, phase), `${+step.time.toFixed(1)} ms`);
    const pause = isLast ? 'Nothing is left to run.' : 'Waits for the other side to catch up.';
    fill(running, standsStill ? pause : ['Ran ', h('code.chip', null, ran.label), origin(ran)]);
    markSourceLine(source, standsStill || ran.file ? undefined : ran.line);
    fill(state, queueList(trace, step), printedSoFar(trace, index, standsStill));
    fill(epilogue, isLast && whyItEnded(trace));
  }

  const element = h(
    'div.pane',
    null,
    h('header', null, picker, clock),
    running,
    source,
    state,
    epilogue,
  );
  return { element, show, trace: () => trace };
}

const place = ({ line, file }) => (file ? `${file}:${line}` : `line ${line}`);

function origin(callback) {
  const { queue, line, by } = callback;
  return [line && ` from ${queue}, queued on ${place(callback)}`, by && ` by ${by}`];
}

function chip(callback) {
  return h(
    'span.chip',
    null,
    callback.label,
    callback.line && h('small', null, ` ${place(callback)}`),
  );
}

function chips(callbacks) {
  const more = callbacks.length - WAITING_SHOWN;
  return [callbacks.slice(0, WAITING_SHOWN).map(chip), more > 0 && `and ${more} more`];
}

function whyItEnded({ ended, neverRan }) {
  const left = neverRan.length > 0 && [
    h('h3', null, 'Never ran'),
    h('p.predicts', null, chips(neverRan)),
  ];
  return [ended && h('p', null, withCode(ended)), left];
}

function markSourceLine(source, line) {
  source.querySelector('[aria-current]')?.removeAttribute('aria-current');
  const item = source.children[line - 1];
  if (!item) return;
  item.setAttribute('aria-current', 'step');
  source.scrollTop = item.offsetTop - Math.max(0, source.clientHeight - item.offsetHeight) / 2;
}

// Every queue that the trace ever uses is listed, so that the rows stay in place between steps.
function queueList({ steps, callbacks }, step) {
  const queueOf = (index) => callbacks[index].queue;
  const names = new Set(steps.flatMap(({ waiting }) => waiting.map(queueOf)));
  const rows = [...names].sort().map((name) => {
    const waiting = step.waiting.filter((index) => queueOf(index) === name);
    const content = waiting.length > 0 ? chips(waiting.map((index) => callbacks[index])) : 'empty';
    return [h('dt', null, name), h('dd', null, content)];
  });
  return h('div', null, h('h3', null, 'Waiting'), h('dl.queues', null, rows));
}

function printedSoFar({ steps, ending }, at, standsStill) {
  const items = steps
    .slice(0, at + 1)
    .map(({ printed }, index) =>
      printed.map((line) => h(index === at && !standsStill ? 'li.new' : 'li', null, line)),
    );
  const end = at >= steps.length - 1 && ending && h('p.ending', null, ending);
  return h('div', null, h('h3', null, 'Printed so far'), h('ol.lines', null, items), end);
}
