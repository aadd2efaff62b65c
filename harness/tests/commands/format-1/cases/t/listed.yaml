title: A coin
code: |
  console.log(Math.random() < 0.5 ? 'heads' : 'tails');
outputs: [[heads], [tails]]
