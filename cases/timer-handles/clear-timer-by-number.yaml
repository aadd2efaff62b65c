title: A timer can be cleared by its number
hosts: [node]
code: |
  const timer = setTimeout(() => console.log('fired'), 1);
  clearTimeout(Number(timer));
  console.log('cleared');
