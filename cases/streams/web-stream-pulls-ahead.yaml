title: A web stream pulls one chunk ahead of its reader
about: >-
  The next pull overwrites a shared buffer before the reader has used it.
hosts: [node]
code: |
  const scratch = new Uint8Array(1);
  let page = 0;
  const stream = new ReadableStream({
    async pull(controller) {
      if (page === 3) return controller.close();
      scratch[0] = ++page;
      console.log('pull fills page', page);
      controller.enqueue(scratch);
    },
  });
  (async () => {
    const reader = stream.getReader();
    for (;;) {
      const { value, done } = await reader.read();
      if (done) break;
      await new Promise((resolve) => setTimeout(resolve, 5));
      console.log('sent page', value[0]);
    }
  })();
