title: The seventh nested timer waits 4 ms
about: >-
  Each timer races a task that is posted just after it. Only a clamped timer loses.
hosts: [browser]
code: |
  function nest(depth) {
    let overtaken = false;
    setTimeout(() => {
      console.log(`depth ${depth}: ${overtaken ? 'clamped' : 'at once'}`);
      if (depth < 8) nest(depth + 1);
    }, 0);
    scheduler.postTask(() => {
      overtaken = true;
    });
  }

  nest(1);
