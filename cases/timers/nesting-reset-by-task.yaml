title: Any other task resets the nesting level
hosts: [browser]
code: |
  function nest(depth) {
    let overtaken = false;
    setTimeout(() => {
      console.log(`depth ${depth}: ${overtaken ? 'clamped' : 'at once'}`);
      if (depth < 8) scheduler.postTask(() => nest(depth + 1));
    }, 0);
    scheduler.postTask(() => {
      overtaken = true;
    });
  }

  nest(1);
