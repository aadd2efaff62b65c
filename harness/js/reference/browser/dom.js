// A small document tree: enough to cause mutations and to send events through.
'use strict';

const events = require('../web/events.js');
const { notify } = require('./observers.js');
const { noteListener } = require('./window.js');

// Other elements load, play or navigate by themselves.
const PLAIN_TAGS = /^(html|head|body|button|div|span|p|h[1-6]|ul|ol|li|section|main|pre|b|i|em|strong)$/;
const SIMPLE_SELECTOR = /^([#.]?)([\w-]+)$/;

const MouseEvent = events.eventClass('MouseEvent', {});
const trees = new WeakMap();
const treeOf = (node) => trees.get(node) ?? host.unsupported('a tree operation on something that is no node');

function* descendants(node) {
  for (const child of treeOf(node).children) {
    if (child instanceof HTMLElement) yield child;
    yield* descendants(child);
  }
}

// Takes `removedNodes` out of `parent` and appends `addedNodes`, as one mutation.
function changeChildren(parent, removedNodes, addedNodes) {
  if (addedNodes.some((node) => node.contains(parent))) host.unsupported('a node inside itself');
  for (const node of addedNodes) node.remove();
  const tree = treeOf(parent);
  tree.children = [...tree.children.filter((child) => !removedNodes.includes(child)), ...addedNodes];
  for (const node of removedNodes) treeOf(node).parent = null;
  for (const node of addedNodes) treeOf(node).parent = parent;
  if (removedNodes.length + addedNodes.length > 0) notify(parent, { type: 'childList', addedNodes, removedNodes });
}

class Node extends events.EventTarget {
  constructor() {
    super();
    trees.set(this, { parent: null, children: [] });
  }

  get parentNode() {
    return treeOf(this).parent;
  }

  get isConnected() {
    return document.contains(this);
  }

  contains(node) {
    return node === this || (Boolean(node) && this.contains(node.parentNode));
  }

  remove() {
    this.parentNode?.removeChild(this);
  }

  [events.PARENT]() {
    return this === document ? host.global : this.parentNode;
  }

  [events.LISTENERS_CHANGED](type) {
    noteListener(type);
  }
}

class Text extends Node {
  #data;

  constructor(data = '') {
    super();
    this.#data = `${data}`;
  }

  get nodeType() {
    return 3;
  }

  get data() {
    return this.#data;
  }

  set data(data) {
    const old = this.#data;
    this.#data = `${data ?? ''}`;
    notify(this, { type: 'characterData' }, old);
  }
}
for (const alias of ['textContent', 'nodeValue']) {
  Object.defineProperty(Text.prototype, alias, Object.getOwnPropertyDescriptor(Text.prototype, 'data'));
}

class Parent extends Node {
  querySelectorAll(selector) {
    const [, kind, name] = SIMPLE_SELECTOR.exec(selector) ?? host.unsupported(`the selector ${selector}`);
    const tests = {
      '': (element) => element.tagName === name.toUpperCase(),
      '#': (element) => element.id === name,
      '.': (element) => element.className.split(/\s+/).includes(name),
    };
    return [...descendants(this)].filter(tests[kind]);
  }

  querySelector(selector) {
    return this.querySelectorAll(selector)[0] ?? null;
  }
}
events.defineHandler(Parent.prototype, 'click');

const clickEvent = () => new MouseEvent('click', { bubbles: true, cancelable: true });

class HTMLElement extends Parent {
  #tag;
  #attributes = new Map();
  #isClicking = false;

  constructor(tag) {
    super();
    this.#tag = PLAIN_TAGS.test(tag) ? tag : host.unsupported(`the element <${tag}>`);
  }

  get nodeType() {
    return 1;
  }

  get tagName() {
    return this.#tag.toUpperCase();
  }

  getAttribute(name) {
    return this.#attributes.get(`${name}`.toLowerCase()) ?? null;
  }

  hasAttribute(name) {
    return this.getAttribute(name) !== null;
  }

  setAttribute(name, value) {
    const [attributeName, old] = [`${name}`.toLowerCase(), this.getAttribute(name)];
    if (/^(on|disabled$)/.test(attributeName)) host.unsupported(`the attribute ${attributeName}`);
    this.#attributes.set(attributeName, `${value}`);
    notify(this, { type: 'attributes', attributeName }, old);
  }

  removeAttribute(name) {
    const [attributeName, old] = [`${name}`.toLowerCase(), this.getAttribute(name)];
    if (this.#attributes.delete(attributeName)) notify(this, { type: 'attributes', attributeName }, old);
  }

  appendChild(node) {
    changeChildren(this, [], [node]);
    return node;
  }

  append(...items) {
    changeChildren(this, [], items.map((item) => (item instanceof Node ? item : new Text(item))));
  }

  removeChild(node) {
    if (node.parentNode !== this) host.unsupported('removeChild of a node that is no child');
    changeChildren(this, [node], []);
    return node;
  }

  get textContent() {
    // The body also holds the program's own script element.
    if (this.contains(body)) host.unsupported("the body's text");
    return treeOf(this).children.map((child) => child.textContent).join('');
  }

  set textContent(value) {
    const [text, { children }] = [`${value ?? ''}`, treeOf(this)];
    changeChildren(this, children, text === '' ? [] : [new Text(text)]);
  }

  set innerHTML(value) {
    if (/[<&]/.test(value)) host.unsupported('innerHTML with markup');
    this.textContent = value;
  }

  get innerHTML() {
    return host.unsupported('reading innerHTML');
  }

  get classList() {
    return require('./attributes.js').classListOf(this);
  }

  get dataset() {
    return require('./attributes.js').datasetOf(this);
  }

  click() {
    if (this.#isClicking) return;
    this.#isClicking = true;
    events.dispatchNow(this, clickEvent(), false);
    this.#isClicking = false;
  }
}
for (const [property, attribute] of [['id', 'id'], ['className', 'class'], ['title', 'title']]) {
  Object.defineProperty(HTMLElement.prototype, property, {
    configurable: true,
    get() {
      return this.getAttribute(attribute) ?? '';
    },
    set(value) {
      this.setAttribute(attribute, value);
    },
  });
}

host.guard(Text.prototype, 'Text');
host.guard(HTMLElement.prototype, 'HTMLElement');

const [documentElement, head, body] = ['html', 'head', 'body'].map((tag) => new HTMLElement(tag));
const document = Object.assign(new Parent(), {
  nodeType: 9,
  documentElement,
  head,
  body,
  createElement: (tag) => new HTMLElement(`${tag}`.toLowerCase()),
  createTextNode: (data) => new Text(`${data}`),
  getElementById: (id) => [...descendants(document)].find((element) => element.id === `${id}`) ?? null,
});
Object.defineProperty(document, 'readyState', { get: () => require('./loading.js').expect() });
host.guard(document, 'document');
changeChildren(documentElement, [], [head, body]);
changeChildren(document, [], [documentElement]);

// The first use of the document creates its wrappers.
host.slow(1);

function clickForReal() {
  host.schedulingState = undefined;
  host.slow(50);
  host.inSteps(events.dispatch(document.querySelector('button') ?? documentElement, clickEvent(), true));
}

module.exports = { document, HTMLElement, MouseEvent, Node, Text, clickForReal };
