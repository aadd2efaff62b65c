// Builds elements. Text only ever enters the page as text nodes and attribute values.

/**
 * Makes an element from a name such as `td.cell.quiet`. An attribute named `on…` is a listener;
 * attributes and children that are null, undefined or false are left out.
 */
export function h(name, attributes, ...children) {
  const [tag, ...classes] = name.split('.');
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes ?? {})) {
    if (!isPresent(value)) continue;
    if (key.startsWith('on')) element.addEventListener(key.slice(2), value);
    else element.setAttribute(key, value === true ? '' : value);
  }
  return fill(element, children);
}

/** Replaces an element's children. Lists may be nested, and of any length. */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (isPresent(child)) element.append(child);
  return element;
}

function isPresent(value) {
  return value !== null && value !== undefined && value !== false;
}

/** A titled part of a page, or nothing if it has no content. */
export function section(name, title, ...children) {
  const content = children.flat(Infinity).filter(isPresent);
  return content.length > 0 && h(`section.${name}`, null, h('h2', null, title), content);
}

/** A table that scrolls sideways when the page is too narrow for it. */
export function table(headings, rows) {
  const head = headings.map((heading) => h('th', { scope: 'col' }, heading));
  const grid = h('table', null, h('thead', null, h('tr', null, head)), h('tbody', null, rows));
  return h('div.scroller', null, grid);
}

/** A drop-down list of `[value, text]` pairs. */
export function select(label, choices, selected, onChoose) {
  const options = choices.map(([value, text]) =>
    h('option', { value, selected: value === selected }, text),
  );
  const onchange = (event) => onChoose(event.target.value);
  return h('select', { 'aria-label': label, onchange }, options);
}

/** `1 case` or `2 cases`. */
export function counted(count, noun) {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/**
 * A list that shows its first items, and more of them on request.
 * @template T
 * @param {string} name As for `h`.
 * @param {T[]} items
 * @param {(item: T) => Node} draw
 * @param {{first: number, noun: string}} options
 */
export function growingList(name, items, draw, { first, noun }) {
  const list = h(name, null, items.slice(0, first).map(draw));
  const more = h('button.rest', { onclick: grow });
  const left = () => items.length - list.children.length;
  function label() {
    more.hidden = left() <= 0;
    more.textContent = more.hidden ? '' : `Show ${counted(Math.min(left(), 100), `more ${noun}`)}`;
  }
  function grow() {
    list.append(...items.slice(list.children.length).slice(0, 100).map(draw));
    label();
  }
  label();
  return [list, more];
}
