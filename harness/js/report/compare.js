// Outputs side by side, with a curve from each line to its place in the next column.

import { counted, fill, h } from './dom.js';
import { pairLines } from './moves.js';

const LINES_AT_FIRST = 300;
const BUTTONS_AT_FIRST = 12;
const SVG = 'http://www.w3.org/2000/svg';

const MARKS = {
  moved: 'moved',
  alone: 'not in the neighbouring column',
  seen: 'printed by a real run',
};

/**
 * Each column has a `heading`, its `outputs` and the index of the one `chosen` at first. An output
 * has `lines` and `notes`, may have an `ending`, and is `seen` if a real run printed it.
 */
export function sideBySide(columns) {
  const root = h('div.compare', { tabindex: 0, role: 'group', 'aria-label': 'Outputs' });
  const chosen = columns.map((column) => column.chosen ?? 0);
  let limit = LINES_AT_FIRST;
  let gutters = [];
  let allButtons = false;
  const legend = h('ul.legend');

  function choose(index, number) {
    chosen[index] = number;
    render();
    root.querySelectorAll('.column')[index].querySelector('[aria-pressed=true]').focus();
  }

  function showAll() {
    limit = Infinity;
    render();
  }

  function showButtons() {
    allButtons = true;
    render();
  }

  function render() {
    const views = columns.map((column, index) => {
      const onChoose = (number) => choose(index, number);
      const tabs = outputTabs(column.outputs, chosen[index], onChoose, !allButtons && showButtons);
      return outputColumn(column, chosen[index], tabs, limit, showAll);
    });
    gutters = views.slice(1).map((right, index) => gutterBetween(views[index], right));
    const cells = views.map((view, index) => [view.element, gutters[index]?.element]);
    fill(root, cells);
    root.style.gridTemplateColumns = columns.map(() => 'var(--column)').join(' var(--gutter) ');
    const isUsed = ([mark]) => root.querySelector(`.column .${mark}`);
    const entry = ([mark, text]) => h('li', null, h(`span.swatch.is-${mark}`), text);
    fill(legend, Object.entries(MARKS).filter(isUsed).map(entry));
    drawCurves();
  }

  function drawCurves() {
    for (const gutter of gutters) gutter.draw();
  }

  // Lines wrap, so the curves are measured, and measured again when the width changes.
  new ResizeObserver(drawCurves).observe(root);
  root.addEventListener('pointerover', (event) => lightUp(root, event.target.closest('li')));
  root.addEventListener('pointerleave', () => lightUp(root, null));
  render();
  return h('div.comparison', null, root, legend);
}

/** A button for each output. What was really printed is never folded away. */
function outputTabs(outputs, chosen, onChoose, onShowRest) {
  const isShown = (number) =>
    !onShowRest || number < BUTTONS_AT_FIRST || number === chosen || outputs[number].seen;
  const buttons = [...outputs.keys()].filter(isShown).map((number) => {
    const { seen } = outputs[number];
    const attributes = {
      'aria-pressed': String(number === chosen),
      'aria-label': `Output ${number + 1}${seen ? ', printed by a real run' : ''}`,
      onclick: () => onChoose(number),
    };
    return h(seen ? 'button.seen' : 'button', attributes, String(number + 1));
  });
  const rest = buttons.length < outputs.length && h('button', { onclick: onShowRest }, 'all');
  const count = h('span', null, counted(outputs.length, 'output'));
  return outputs.length > 1 && h('div.tabs', null, count, buttons, rest);
}

function outputColumn({ heading, outputs }, chosen, tabs, limit, onShowAll) {
  const { lines, ending, notes } = outputs[chosen] ?? { lines: [], notes: [] };
  const items = lines.slice(0, limit).map((line) => h('li', null, line));
  const nothing = outputs.length > 0 ? 'Prints nothing' : 'No result';
  const element = h(
    'div.column',
    null,
    h('header', null, h('h3', null, heading), tabs),
    h(
      'div.printed',
      null,
      lines.length > 0 ? h('ol.lines', null, items) : h('p.quiet', null, nothing),
      lines.length > limit &&
        h('button', { onclick: onShowAll }, `Show all ${counted(lines.length, 'line')}`),
      ending && h('p.ending', null, ending),
    ),
    h(
      'footer',
      null,
      notes.map((note) => h('p', null, note)),
    ),
  );
  return { element, lines, items };
}

function gutterBetween(left, right) {
  const pairs = pairLines(left.lines, right.lines);
  markLines(left, pairs, 'from');
  markLines(right, pairs, 'to');
  const picture = document.createElementNS(SVG, 'svg');
  const shown = pairs.filter(({ from, to }) => left.items[from] && right.items[to]);

  function draw() {
    const { top, width } = picture.getBoundingClientRect();
    const middle = (item) => {
      const box = item.getBoundingClientRect();
      return box.top + box.height / 2 - top;
    };
    const curves = shown.map(({ from, to, moved }) => {
      const [start, end] = [middle(left.items[from]), middle(right.items[to])];
      const curve = document.createElementNS(SVG, 'path');
      const bend = width / 2;
      curve.setAttribute('d', `M0 ${start} C${bend} ${start} ${bend} ${end} ${width} ${end}`);
      curve.classList.toggle('moved', moved);
      return curve;
    });
    fill(picture, curves);
  }

  return { element: h('div.gutter', { 'aria-hidden': 'true' }, picture), draw };
}

function markLines({ items }, pairs, side) {
  const pairAt = new Map(pairs.map((pair) => [pair[side], pair]));
  items.forEach((item, index) => {
    const pair = pairAt.get(index);
    // A middle column has two neighbours, and a move against either is what shows.
    if ((pair && !pair.moved) || item.className === 'moved') return;
    item.className = pair ? 'moved' : 'alone';
    item.title = pair ? 'Moved' : 'Not in the neighbouring output';
  });
}

function lightUp(root, hovered) {
  for (const item of root.querySelectorAll('li')) {
    item.classList.toggle('lit', item.textContent === hovered?.textContent);
  }
}
