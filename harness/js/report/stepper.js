// Steps through the reference's traces, two at a time.

import { fill, h, select } from './dom.js';
import { sourceView } from './source.js';

const WAITING_SHOWN = 12;

/** `traces` have a `label`, `callbacks`, and `steps` that refer to the callbacks by index. */
export function stepper(code, traces, pair) {
  const panes = pair.map((chosen, side) => tracePane(code, traces, chosen, side, () => go(at)));
  const slider = h('input', {
    type: 'range',
    min: 0,
    'aria-label': 'Step',
    oninput: () => go(slider.valueAsNumber),
  });
  const position = h('output.position');
  const fork = h('button.fork', { onclick: () => go(forkStep()) }, 'First difference');
  let at = 0;

  const lastStep = () => Math.max(...panes.map((pane) => pane.trace().steps.length)) - 1;
  const forkStep = () => firstDifference(panes[0].trace(), panes.at(-1).trace());

  function go(step) {
    at = Math.max(0, Math.min(step, lastStep()));
    slider.max = lastStep();
    slider.value = at;
    position.textContent = `Step ${at + 1} of ${lastStep() + 1}`;
    fork.hidden = forkStep() < 0;
    for (const pane of panes) pane.show(at);
  }

  /** Handles a key pressed anywhere on the page. Home and End count only inside the stepper. */
  function onKey(event) {
    // These use the arrow keys themselves.
    if (event.target.closest('input, select, .source, .compare')) return;
    const jumps = element.contains(event.target) ? { Home: 0, End: lastStep() } : {};
    const step = { ArrowLeft: at - 1, ArrowRight: at + 1, ...jumps }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    go(step);
    controls.scrollIntoView({ block: 'nearest' });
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
  go(0);
  return { element, onKey };
}

/** The first step at which two traces run or print something different; -1 if there is none. */
function firstDifference(left, right) {
  const gist = ({ steps, callbacks }, index) =>
    JSON.stringify(steps[index] && [callbacks[steps[index].ran].line, steps[index].printed]);
  const longer = left.steps.length > right.steps.length ? left : right;
  return longer.steps.findIndex((_, index) => gist(left, index) !== gist(right, index));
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

  function show(at) {
    const isOver = at >= trace.steps.length;
    const index = Math.min(at, trace.steps.length - 1);
    const step = trace.steps[index];
    const ran = trace.callbacks[step.ran];
    fill(clock, h('b.phase', null, isOver ? 'ended' : step.phase), `${+step.time.toFixed(1)} ms`);
    fill(
      running,
      isOver ? 'Nothing is left to run.' : ['Ran ', h('code.chip', null, ran.label), origin(ran)],
    );
    markSourceLine(source, isOver ? undefined : ran.line);
    fill(state, queueList(trace, step), printedSoFar(trace, at));
  }

  const element = h('div.pane', null, h('header', null, picker, clock), running, source, state);
  return { element, show, trace: () => trace };
}

function origin({ queue, line }) {
  return line ? ` from ${queue}, queued on line ${line}` : null;
}

function markSourceLine(source, line) {
  source.querySelector('[aria-current]')?.removeAttribute('aria-current');
  const item = source.children[line - 1];
  if (!item) return;
  item.setAttribute('aria-current', 'step');
  source.scrollTop = item.offsetTop - source.clientHeight / 2;
}

// Every queue that the trace ever uses is listed, so that the rows stay in place between steps.
function queueList({ steps, callbacks }, step) {
  const queueOf = (index) => callbacks[index].queue;
  const names = new Set(steps.flatMap(({ waiting }) => waiting.map(queueOf)));
  const rows = [...names].map((name) => {
    const waiting = step.waiting.filter((index) => queueOf(index) === name);
    const chips = waiting.slice(0, WAITING_SHOWN).map((index) => {
      const { label, line } = callbacks[index];
      return h('span.chip', null, label, line ? h('small', null, ` line ${line}`) : null);
    });
    const more = waiting.length > WAITING_SHOWN && `and ${waiting.length - WAITING_SHOWN} more`;
    const content = chips.length > 0 ? [chips, more] : 'empty';
    return [h('dt', null, name), h('dd', null, content)];
  });
  return h('div', null, h('h3', null, 'Waiting'), h('dl.queues', null, rows));
}

function printedSoFar({ steps, ending }, at) {
  const items = steps
    .slice(0, at + 1)
    .map(({ printed }, index) =>
      printed.map((line) => h(index === at ? 'li.new' : 'li', null, line)),
    );
  const end = at >= steps.length - 1 && ending && h('p.ending', null, ending);
  return h('div', null, h('h3', null, 'Printed so far'), h('ol.lines', null, items), end);
}
