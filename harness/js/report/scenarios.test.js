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
  // The run ends when the page has nothing to wait for, and it cannot see into the frame.
  const keepAlive = setInterval(() => {}, 50);
  try {
    frame = document.createElement('iframe');
    frame.width = 1200;
    frame.src = URL.createObjectURL(new Blob([html], { type: 'text/html' }));
    await event(document.body.appendChild(frame), 'load');
    frame.contentWindow.addEventListener('error', ({ message }) => console.log(message));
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
  console.log(`scores: ${texts('.scores td').join(' | ')}`);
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
  console.log(`cause: ${texts('.cause .rule')}`);
  console.log(`claim: ${texts('.claims td .tag')}`);
  all('.tabs button')[1].click();
  console.log(`other output: ${all('.moved').length} moved; ${one('.column footer').textContent}`);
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
  one('.forward').focus();
  for (const key of ['ArrowLeft', 'End', 'ArrowRight', 'Home']) {
    press(key);
    console.log(`after ${key}: ${texts('.position')}`);
  }
  one('.fork').click();
  console.log(`first difference: ${texts('.position')}`);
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
