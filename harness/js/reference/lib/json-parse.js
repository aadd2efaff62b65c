// Gives the commonest errors of `JSON.parse` their message in this V8. The others stay unknown.
'use strict';

const major = host.major || Infinity;

function complaintAbout(text) {
  if (text.trim() === '') return 'Unexpected end of JSON input';
  // A letter that starts no value, or one where the first key's quote belongs.
  const [start, brace, letter] = /^ *(?:(\{) *(?=[a-z'])|(?![tfn]))([a-z'<])/.exec(text) ?? [];
  if (!letter || text === 'undefined') return undefined;
  const position = start.length - 1;
  if (major < 19) return `Unexpected token ${letter} in JSON at position ${position}`;
  if (!brace) return text.length <= 20 ? `Unexpected token '${letter}', "${text}" is not valid JSON` : undefined;
  const place = major < 21 ? '' : ` (line 1 column ${position + 1})`;
  return `Expected property name or '}' in JSON at position ${position}${place}`;
}

exports.reworded = (error, text) => {
  const message = typeof text === 'string' && error instanceof SyntaxError && complaintAbout(text);
  if (message) error.message = message;
  return error;
};
