// `eval` and `Function`, for text that needs the same preparation as the program.
'use strict';

const evaluateGlobally = eval;

function prepared(text) {
  if (typeof text !== 'string') return text;
  const source = host.prepare(text);
  if (source === undefined) throw require('./engine-errors.js').withUnknownMessage(new SyntaxError());
  return source;
}

function compile(...parts) {
  const body = parts.length > 0 ? `${parts.pop()}` : '';
  return evaluateGlobally(prepared(`(function anonymous(${parts.join(',')}\n) {\n${body}\n})`));
}

const { eval: indirect } = { eval: (text) => evaluateGlobally(prepared(text)) };

module.exports = { compile, indirect, prepared };
