// Local time is UTC, as in a real run. The engine would take the user's time zone.
'use strict';

const { prototype, parse, UTC } = host.natives.Date;
const ISO = /^(\d{4}-\d\d-\d\d)(T\d\d:\d\d(?::\d\d(?:\.\d{3})?)?(Z|[+-]\d\d:\d\d)?)?$/;

for (const part of ['FullYear', 'Month', 'Date', 'Day', 'Hours', 'Minutes', 'Seconds', 'Milliseconds']) {
  prototype[`get${part}`] = prototype[`getUTC${part}`];
  if (part !== 'Day') prototype[`set${part}`] = prototype[`setUTC${part}`];
}

// Old builds differ in what they call the zone, so there its name differs between the two variants.
const zone = () => (require('./wording.js').namesZoneByBuild && host.variant() === 1 ? 'GMT' : 'Coordinated Universal Time');

const worded = (compose) =>
  function () {
    if (Number.isNaN(this.getTime())) return 'Invalid Date';
    const [weekday, day, month, year, time] = this.toUTCString().split(/,? /);
    return compose(`${weekday} ${month} ${day} ${year}`, `${time} GMT+0000 (${zone()})`);
  };

Object.assign(prototype, {
  getTimezoneOffset() {
    return 0 * Math.abs(this.getTime());
  },
  toDateString: worded((date) => date),
  toString: worded((date, time) => `${date} ${time}`),
  toTimeString: worded((_, time) => time),
});

exports.parse = (text) => {
  const [, day, time = 'T00:00', offset = ''] = ISO.exec(text) ?? host.unsupported('a date that is not in ISO form');
  return parse(day + time + (offset ? '' : 'Z'));
};

/** The time that the constructor's arguments stand for. */
exports.timeOf = (args) => {
  if (args.length > 1) return UTC(...args);
  return typeof args[0] === 'string' ? exports.parse(args[0]) : args[0];
};
