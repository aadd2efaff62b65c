// The results that the page holds, and the URL fragment that says which of them to show.

/** The totals, the runtimes and one light row for each case. */
export const report = JSON.parse(document.getElementById('report').textContent);

/** Everything about one case. It is parsed only when asked for, so that a large report opens fast. */
export function caseDetail(row) {
  const holder = document.getElementById(`case-${report.rows.indexOf(row)}`);
  return JSON.parse(holder.textContent);
}

/** The parameters of a fragment that narrow the list of cases. The only other is `case`. */
export const FILTER_KEYS = ['q', 'only', 'topic', 'pair', 'rule', 'score', 'misses'];

/** @typedef {Record<string, string | null | undefined>} Route The fragment's parameters. */

/** @returns {Route} */
export function currentRoute() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** The fragment for these parameters. */
export function routeLink(route) {
  const given = Object.entries(route).filter(([, value]) => value);
  return `#${String(new URLSearchParams(given)).replaceAll('%2F', '/').replaceAll('%2C', ',') || 'all'}`;
}

/** The rows that the route's search and filters let through. */
export function matchingRows({ q = '', only, topic, pair, rule, score, misses }) {
  const words = q.toLowerCase().split(/\s+/);
  return report.rows.filter(
    (row) =>
      (!only || row.flags.includes(only)) &&
      (!topic || row.topic === topic) &&
      (!pair || Object.hasOwn(row.pairs, pair)) &&
      (!score || row.scored.includes(score)) &&
      (!misses || Object.hasOwn(row.misses, misses)) &&
      (!rule || reasonsOf(row, { pair, misses }).includes(rule)) &&
      words.every((word) => searchText(row).includes(word)),
  );
}

/** Within one pair, or one runtime's failures, a reason counts only where it explains those. */
export function reasonsOf(row, { pair, misses }) {
  if (pair) return row.pairs[pair];
  return misses ? row.misses[misses] : row.reasons;
}

function searchText(row) {
  const parts = () => [row.id, row.title, row.code, ...row.reasons, ...row.myths];
  row.searchText ??= parts().join('\n').toLowerCase();
  return row.searchText;
}
