// Goes before each program, to show where in the loop its events come.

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

const showData = (stream) => stream.on('data', (data) => probe('data', data));

/** Connects a client to a server that accepts no other, and hands each end to its function. */
function overTcp({ peer = () => {}, client, allowHalfOpen }) {
  const net = require('net');
  const server = net.createServer({ allowHalfOpen }, (socket) => {
    peer(watch('peer', socket));
    server.close();
  });
  watch('server', server).listen(0, '127.0.0.1', () => {
    client(watch('client', net.connect(server.address().port, '127.0.0.1')), server);
  });
}

/** Starts a server, and hands `client` a function that begins a request to it. */
function overHttp({ serve, client }) {
  const http = require('http');
  const server = http.createServer((request, response) => {
    probe('request', request.method, request.url);
    serve(watch('request', request), watch('response', response), server);
  });
  const begin = (options, onEnd = () => server.close()) => {
    const call = http.request({ host: '127.0.0.1', port: server.address().port, ...options }, (reply) => {
      probe('reply', reply.statusCode, Object.keys(reply.headers), reply.headers.connection);
      showData(watch('reply', reply)).on('end', onEnd);
    });
    return watch('call', call).on('socket', (socket) => call.reusedSocket || watch('client', socket));
  };
  server.on('connection', (socket) => watch('peer', socket));
  watch('server', server).listen(0, '127.0.0.1', () => client(begin, server));
}

Object.assign(global, { overHttp, overTcp, probe, showData, watch });
