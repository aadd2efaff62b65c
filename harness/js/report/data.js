// The results that the page holds, and the URL fragment that says which of them to show.

/** The totals, the runtimes and one light row for each case. */
export const report = JSON.parse(document.getElementById('report').textContent);

/** Everything about one case. It is parsed only when asked for, so that a large report opens fast. */
export function caseDetail(row) {
  const holder = document.getElementById(`case-${report.rows.indexOf(row)}`);
  return JSON.parse(holder.textContent);
}

/** The fragment's parameters: `case`, `q`, `only`, `topic` and `rule`. */
export function currentRoute() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** The fragment for these parameters. */
export function routeLink(route) {
  const given = Object.entries(route).filter(([, value]) => value);
  return `#${String(new URLSearchParams(given)).replaceAll('%2F', '/') || 'all'}`;
}

/** The rows that the route's search and filters let through. */
export function matchingRows({ q = '', only, topic, rule }) {
  const words = q.toLowerCase().split(/\s+/);
  return report.rows.filter(
    (row) =>
      (!only || row.flags.includes(only)) &&
      (!topic || row.topic === topic) &&
      (!rule || row.rules.includes(rule)) &&
      words.every((word) => searchText(row).includes(word)),
  );
}

function searchText(row) {
  row.searchText ??= [row.id, row.title, row.code, ...row.rules].join('\n').toLowerCase();
  return row.searchText;
}
