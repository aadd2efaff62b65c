// Shows the page that the URL fragment names. Each entry of the history keeps its own page, so
// that Back returns to it as it was left.

import { casePage } from './case.js';
import { FILTER_KEYS, currentRoute, report, routeLink } from './data.js';
import { fill } from './dom.js';
import { overviewPage } from './overview.js';

const VISITS_KEPT = 50;

/** @type {Map<number, {page: object, row?: object, route: object, top?: number, focus?: Element}>} */
const visits = new Map();
let visit;

function rowFor(route) {
  if (!location.hash && report.rows.length === 1) return report.rows[0];
  const find = (key) => report.rows.find((row) => row[key] === route.case);
  return find('id') ?? find('name');
}

function startVisit() {
  const route = currentRoute();
  const row = rowFor(route);
  const notice = route.case && `This report has no case named ${route.case}.`;
  const started = { page: row ? casePage(row, route) : overviewPage(route, notice), row, route };
  // A counter would repeat the ids of entries from before a reload.
  history.replaceState(Math.random(), '');
  visits.set(history.state, started);
  if (visits.size > VISITS_KEPT) visits.delete(visits.keys().next().value);
  return started;
}

/** Puts a new page where its link points: at a case that was just left, the list, or the top. */
function arrive({ page, row, route }, previous) {
  scrollTo(0, 0);
  document.querySelector('h1').focus();
  if (row || route.case) return;
  if (previous?.row && FILTER_KEYS.every((key) => route[key] === previous.route[key])) {
    page.reveal(previous.row);
  } else if (FILTER_KEYS.some((key) => route[key])) {
    page.list.querySelector('h2').focus();
    page.list.scrollIntoView();
  }
}

function showRoute() {
  const previous = visit;
  if (previous) Object.assign(previous, { top: scrollY, focus: document.activeElement });
  const known = visits.get(history.state);
  visit = known ?? startVisit();
  document.title = visit.page.title ? `${visit.page.title} · loopdiff` : 'loopdiff report';
  fill(document.querySelector('main'), visit.page.element);
  if (known) {
    known.focus?.focus({ preventScroll: true });
    scrollTo(0, known.top);
  } else {
    arrive(visit, previous);
  }
}

history.scrollRestoration = 'manual';
// Unlike `hashchange`, this comes before the browser has scrolled or moved the focus.
addEventListener('popstate', showRoute);
addEventListener('keydown', (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === 'Escape' && visit.row)
    location.hash = routeLink({ ...visit.route, case: null });
  else visit.page.onKey?.(event);
});
showRoute();
