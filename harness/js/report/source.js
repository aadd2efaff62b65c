// A program's source, with line numbers and a little colour.

import { h } from './dom.js';

const TOKEN = new RegExp(
  [
    /(?<comment>\/\/.*)/,
    /(?<string>'(?:\\.|[^'\\])*'?|"(?:\\.|[^"\\])*"?|`(?:\\.|[^`\\])*`?)/,
    /\b(?<keyword>async|await|class|const|else|for|function|if|let|new|return|throw|try|while|yield)\b/,
    /[\w$]+|[^]/,
  ]
    .map((part) => part.source)
    .join('|'),
  'g',
);

function coloured(line) {
  const parts = [''];
  for (const match of line.matchAll(TOKEN)) {
    const kind = Object.keys(match.groups).find((name) => match.groups[name] !== undefined);
    if (kind) parts.push(h(`span.${kind}`, null, match[0]), '');
    else parts[parts.length - 1] += match[0];
  }
  return parts;
}

/** A list with one item for each line. */
export function sourceView(code) {
  const lines = code.trimEnd().split('\n');
  const items = lines.map((line) => h('li', null, coloured(line)));
  return h('ol.source', { tabindex: 0, 'aria-label': 'Program' }, items);
}
