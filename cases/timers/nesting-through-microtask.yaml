title: A microtask keeps its timer's nesting level
hosts: [browser]
code: |
  function nest(depth) {
    let overtaken = false;
    setTimeout(() => {
      console.log(`depth ${depth}: ${overtaken ? 'clamped' : 'at once'}`);
      if (depth < 8) Promise.resolve().then(() => nest(depth + 1));
    }, 0);
    scheduler.postTask(() => {
      overtaken = true;
    });
  }

  nest(1);
