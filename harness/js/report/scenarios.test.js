// What the tests do with the report in a browser. Each scenario prints what it sees.

let frame;

const all = (selector, root = frame.contentDocument) => [...root.querySelectorAll(selector)];
const one = (selector) => all(selector)[0];
const texts = (selector, root) => all(selector, root).map((element) => element.textContent);
const names = () => texts('.case small').join(' ');
const event = (target, type) =>
  new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

/** Loads the report into a frame and plays one scenario on it. */
export async function visit(html, scenario) {
  // The page's tracker cannot know that a scenario still waits for an event.
  const keepAlive = setInterval(() => {}, 50);
  try {
    frame = Object.assign(document.createElement('iframe'), { width: 1200, height: 500 });
    frame.src = URL.createObjectURL(new Blob([html], { type: 'text/html' }));
    await event(document.body.appendChild(frame), 'load');
    await scenario();
  } finally {
    clearInterval(keepAlive);
  }
}

async function navigate(action) {
  const arrived = event(frame.contentWindow, 'hashchange');
  action();
  await arrived;
}

function goTo(fragment) {
  return navigate(() => (frame.contentWindow.location.hash = fragment));
}

function enter(control, value, type) {
  control.value = value;
  control.dispatchEvent(new Event(type));
}

function press(key) {
  const keydown = new KeyboardEvent('keydown', { key, bubbles: true });
  frame.contentDocument.activeElement.dispatchEvent(keydown);
}

/** Calls `look` on the overview and on the page of every case. */
async function tour(look) {
  const links = all('.case th a').map((link) => link.hash);
  look();
  for (const link of links) {
    await goTo(link);
    look();
  }
}

export async function filter() {
  console.log(`all: ${names()}`);
  const cells = all('.case').map((row) => texts('.marks', row));
  console.log(`cells: ${cells.map((row) => row.join('|')).join(' / ')}`);
  for (const button of all('.filters button').slice(1)) {
    button.click();
    console.log(`${button.value}: ${names()}`);
  }
  one('.filters button').click();
  press('/');
  const search = frame.contentDocument.activeElement;
  enter(search, 'setImmediate', 'input');
  console.log(`by code: ${names()}`);
  enter(search, 'timer-drain MICROTASKS', 'input');
  console.log(`by rule and title: ${names()}`);
  console.log(`fragment: ${frame.contentWindow.location.hash}`);
  enter(search, 'nowhere', 'input');
  console.log(`no match: ${texts('.matrix')}`);
  await goTo('#topic=timers&rule=timer-drain');
  console.log(`from a link: ${names()}`);
  console.log(`its rule: ${texts('.narrowing .cause p').join(' ')}`);
}

export async function openCase() {
  one('.filters [value=racy]').click();
  await navigate(() => one('.case a').click());
  console.log(`fragment: ${frame.contentWindow.location.hash}`);
  console.log(`title: ${texts('h1')}`);
  console.log(`source: ${all('.program li').length} lines`);
  const columns = all('.outputs .column').map((column) => texts('li', column).join(', '));
  console.log(`columns: ${columns.join(' / ')}`);
  const curves = `${all('path.moved').length} of ${all('path').length} curves`;
  console.log(`moved: ${texts('li.moved').join(', ')}; ${curves}`);
  console.log(`frequencies: ${texts('.column footer').join(' / ')}`);
  console.log(`seen: ${texts('.tabs .seen')}; legend: ${texts('.outputs .legend li')}`);
  console.log(`cause: ${texts('.causes .rule')}`);
  console.log(`claim: ${texts('.claims td .tag')}`);
  all('.tabs button')[1].click();
  console.log(
    `other output: ${all('.column .moved').length} moved; ${one('.column footer').textContent}`,
  );
  await navigate(() => press('Escape'));
  const focused = frame.contentDocument.activeElement.textContent;
  console.log(`back: ${names()}, with the focus on ${focused}`);
  await goTo('#case=quiet');
  console.log(`by name: ${texts('h1')}`);
  await goTo('#case=nothing');
  console.log(`unknown: ${texts('[role=alert]')}`);
}

function describePane(pane) {
  const line = all('.source li', pane).findIndex((item) => item.ariaCurrent) + 1;
  const waiting = all('.queues .chip', pane).length;
  const printed = texts('.lines li', pane).join(', ');
  const place = line > 0 ? `line ${line}` : 'no line';
  return `${texts('.phase', pane)}, ${place}, ${waiting} waiting, [${printed}]`;
}

export function step() {
  for (let count = 0; count < 3; count++) {
    if (count > 0) press('ArrowRight');
    console.log(`${texts('.position')}: ${all('.pane').map(describePane).join(' / ')}`);
  }
  for (const selector of ['.source', '.compare', '.pane select', '.controls input']) {
    one(selector).focus();
    press('ArrowRight');
    console.log(`from ${selector}: ${texts('.position')}`);
    press('ArrowLeft');
  }
  one('.forward').focus();
  for (const key of ['ArrowLeft', 'End', 'ArrowRight', 'Home']) {
    press(key);
    console.log(`after ${key}: ${texts('.position')}`);
  }
  press('End');
  console.log(`at the end: ${texts('.epilogue > *', one('.pane')).join(' ')}`);
  one('.fork').click();
  console.log(`first difference: ${texts('.pane .new').join(' / ')}`);
  console.log(`traces: ${texts('option', one('.pane select')).join(' | ')}`);
  enter(one('.pane select'), 1, 'change');
  console.log(`equal traces offer no difference: ${one('.fork').hidden}`);
}

export async function readEverything() {
  await tour(() => {
    press('ArrowRight');
    console.log(`${all('main *:not(.source span)').length} elements, ${all('img').length} images`);
    const parts = ':is(h1, p, li, pre, .case, .topic):not(p *, li *)';
    for (const text of texts(`main ${parts}`)) console.log(text);
  });
}

/** The sections in their order, and the text of the first. */
export function firstScreen() {
  console.log(texts('h1, .headline, .verdict').join(' | '));
  console.log(texts('main h2').join(' | '));
  const parts = ':is(h3, p):not(.column *)';
  for (const part of all(parts, one('section'))) {
    console.log(
      [...part.childNodes]
        .map((node) => node.textContent.trim())
        .filter(Boolean)
        .join(' '),
    );
  }
}

/** Prints the cases that each link of the overview's digests and scores leads to. */
export async function followSummaries() {
  for (const { hash, textContent } of all('.digest a, .scores td a')) {
    await goTo(hash);
    console.log(`${textContent}: ${names()}`);
  }
}

export async function marks() {
  console.log(
    all('.case')
      .map((row) => `${texts('small', row)} ${texts('.marks, .tag, p.myth, .why', row).join('|')}`)
      .join('\n'),
  );
  for (const { hash } of all('.case th a')) {
    await goTo(hash);
    console.log(`${texts('.verdict')} ${texts('.steps > p')}`);
  }
}

/** Follows one link of each kind, and checks that Back finds the page as it was. */
export async function goBack() {
  const view = frame.contentWindow;
  const state = () => JSON.stringify([view.scrollY, view.location.hash, one('main').textContent]);
  async function tryLinks(selectors) {
    for (const selector of selectors) {
      const link = all(selector).at(-1);
      link.focus();
      view.scrollBy(0, 40);
      const before = state();
      await navigate(() => link.click());
      const moved = state() !== before;
      await navigate(() => view.history.back());
      const returned = state() === before && frame.contentDocument.activeElement === link;
      console.log(`${selector}: ${moved && returned ? 'returns' : 'is lost'}`);
    }
  }
  enter(one('[type=search]'), 'e', 'input');
  await tryLinks([
    '.finding h3 a',
    '.changes a',
    '.scores td a',
    '.pairs h3 a',
    '.pairs .rule',
    '.case th a',
    '.why a',
  ]);
  await navigate(() => one('.case [href*=batching]').click());
  all('.tabs button')[1].click();
  press('ArrowRight');
  await tryLinks(['.causes .rule', '[rel=next]', '.up']);
}

export function markThreeColumns() {
  const marked = (column) =>
    all('li', column).map((item) => `${item.textContent}:${item.className}`);
  for (const column of all('.outputs .column')) console.log(marked(column).join(' '));
}

export async function stepOnPhone() {
  frame.width = 360;
  await event(frame.contentWindow, 'resize');
  press('ArrowRight');
  const inView = ({ top, bottom, right }) => top >= 0 && bottom <= frame.height && right <= 360;
  console.log(
    all('.pane .new')
      .map((line) => inView(line.getBoundingClientRect()))
      .join(),
  );
  await navigate(() => press('Escape'));
  console.log(`the cause shows: ${one('.why a').checkVisibility()}`);
}

export function browseMany() {
  console.log(one('.status').textContent);
  one('.more').click();
  console.log(one('.status').textContent);
  enter(one('[type=search]'), 'case-999', 'input');
  console.log(names());
}

export function showFlood() {
  const lastLine = () => texts('li', one('.column')).at(-1);
  console.log(lastLine());
  one('.printed button').click();
  console.log(lastLine());
}

export async function fitPhone() {
  frame.width = 360;
  await tour(() => {
    const { scrollWidth, clientWidth } = frame.contentDocument.documentElement;
    console.log(scrollWidth <= clientWidth ? 'fits' : `${scrollWidth} wide`);
  });
}
