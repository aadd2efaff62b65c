title: refresh moves a timer to the end of its list
hosts: [node]
code: |
  const first = setTimeout(() => console.log('set first'), 5);
  setTimeout(() => console.log('set second'), 5);
  first.refresh();
