title: Resize observers run in the frame, after its callbacks
hosts: [browser]
code: |
  const box = document.body.appendChild(document.createElement('div'));

  function observeOnce(name) {
    const observer = new ResizeObserver(() => {
      console.log(name);
      observer.disconnect();
      Promise.resolve().then(() => console.log('then after ' + name));
    });
    observer.observe(box);
  }

  requestAnimationFrame(() => {
    console.log('frame');
    observeOnce('first observer');
    observeOnce('second observer');
    setTimeout(() => console.log('timer'), 0);
  });
