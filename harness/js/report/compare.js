// Outputs side by side, with a curve from each line to its place in the next column.

import { counted, fill, h } from './dom.js';
import { pairLines } from './moves.js';

const LINES_AT_FIRST = 300;
const SVG = 'http://www.w3.org/2000/svg';

/**
 * Each column has a `heading`, its `outputs` and the index of the one `chosen` at first. An output
 * has `lines` and `notes`, and may have an `ending`.
 */
export function sideBySide(columns) {
  const root = h('div.compare', { tabindex: 0, role: 'group', 'aria-label': 'Outputs' });
  const chosen = columns.map((column) => column.chosen ?? 0);
  let limit = LINES_AT_FIRST;
  let gutters = [];

  function choose(index, number) {
    chosen[index] = number;
    render();
    root.querySelectorAll('.column')[index].querySelector('[aria-pressed=true]').focus();
  }

  function showAll() {
    limit = Infinity;
    render();
  }

  function render() {
    const views = columns.map((column, index) =>
      outputColumn(column, chosen[index], limit, (number) => choose(index, number), showAll),
    );
    gutters = views.slice(1).map((right, index) => gutterBetween(views[index], right));
    const cells = views.map((view, index) => [view.element, gutters[index]?.element]);
    fill(root, cells);
    root.style.gridTemplateColumns = columns.map(() => 'var(--column)').join(' var(--gutter) ');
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
  return root;
}

function outputColumn({ heading, outputs }, chosen, limit, onChoose, onShowAll) {
  const { lines, ending, notes } = outputs[chosen] ?? { lines: [], notes: [] };
  const items = lines.slice(0, limit).map((line) => h('li', null, line));
  const nothing = outputs.length > 0 ? 'Prints nothing' : 'No result';
  const tabs = outputs.map((_, number) => {
    const state = { 'aria-pressed': String(number === chosen), onclick: () => onChoose(number) };
    return h('button', { ...state, 'aria-label': `Output ${number + 1}` }, String(number + 1));
  });
  const element = h(
    'div.column',
    null,
    h(
      'header',
      null,
      h('h3', null, heading),
      tabs.length > 1 && h('div.tabs', null, h('span', null, counted(tabs.length, 'output')), tabs),
    ),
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
    if (pair && !pair.moved) return;
    item.classList.add(pair ? 'moved' : 'alone');
    item.title = pair ? 'Moved' : 'Not in the neighbouring output';
  });
}

function lightUp(root, hovered) {
  for (const item of root.querySelectorAll('li')) {
    item.classList.toggle('lit', item.textContent === hovered?.textContent);
  }
}
