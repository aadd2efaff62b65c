// Goes before each program that wants to show where in the loop its events come.

/** Prints now, and from the next two ticks, a microtask and an immediate. */
function probe(name, ...details) {
  console.log([name, ...details.map((detail) => (detail && detail.code) || String(detail))].join(' '));
  process.nextTick(() => {
    console.log(`${name}: tick`);
    process.nextTick(() => console.log(`${name}: second tick`));
  });
  Promise.resolve().then(() => console.log(`${name}: microtask`));
  setImmediate(() => console.log(`${name}: immediate`));
}

/** Probes each event in the life of a socket, server, request or response. */
function watch(name, emitter) {
  for (const event of ['listening', 'connect', 'socket', 'end', 'finish', 'aborted', 'error', 'close']) {
    emitter.on(event, (detail) => probe(`${name} ${event}`, typeof detail === 'object' && !detail.code ? '' : detail));
  }
  return emitter;
}
