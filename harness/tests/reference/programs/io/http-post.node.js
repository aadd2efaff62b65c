overHttp({
  serve: (request, response) => showData(request).on('end', () => response.end(Object.keys(request.headers).join())),
  client(begin) {
    const call = begin({ method: 'POST', path: '/form' });
    console.log(call.write('one'));
    call.end('two');
  },
});
