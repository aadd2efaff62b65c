// Sees the arguments of `RegExp` on their way, since older Nodes lack some of QuickJS's syntax.
'use strict';

const watching = (gaps) => (text) => {
  for (const [sign, gap] of gaps) if (typeof text === 'string' && sign.test(text)) host.declineInGap(`${gap} in a RegExp`);
  return text;
};

exports.pattern = watching([
  [/[\n\r\u2028\u2029]/, 'a line end'],
  [/(?<!\\)\(\?[ims-]|\(\?<(\w+)>[^]*\(\?<\1>/, 'modifiers or a repeated name'],
]);

exports.flags = watching([
  [/d/, 'the d flag'],
  [/v/, 'the v flag'],
]);
