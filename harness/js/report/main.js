// Shows the page that the URL fragment names.

import { casePage } from './case.js';
import { currentRoute, report, routeLink } from './data.js';
import { fill } from './dom.js';
import { overviewPage } from './overview.js';

let page;
let openRow;

function rowFor(route) {
  if (!location.hash && report.rows.length === 1) return report.rows[0];
  const find = (key) => report.rows.find((row) => row[key] === route.case);
  return find('id') ?? find('name');
}

function showRoute() {
  const route = currentRoute();
  const previous = openRow;
  openRow = rowFor(route);
  page = openRow
    ? casePage(openRow, route)
    : overviewPage(route, route.case && `This report has no case named ${route.case}.`);
  document.title = page.title ? `${page.title} · loopdiff` : 'loopdiff report';
  fill(document.querySelector('main'), page.element);
  scrollTo(0, 0);
  document.querySelector('h1').focus();
  if (previous && !openRow) page.reveal(previous);
}

addEventListener('hashchange', showRoute);
document.body.addEventListener('keydown', (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === 'Escape' && openRow)
    location.hash = routeLink({ ...currentRoute(), case: null });
  else page.onKey?.(event);
});
showRoute();
