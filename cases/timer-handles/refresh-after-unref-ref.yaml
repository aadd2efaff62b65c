title: refresh of a fired timer that was once unref'd
about: >-
  On Node 10, unref moves the timer to a libuv timer of its own, which is closed once it has
  fired.
hosts: [node]
code: |
  const alarm = setTimeout(() => console.log('ring'), 5);
  alarm.unref().ref();

  setTimeout(() => {
    console.log('refreshing');
    alarm.refresh();
  }, 40);
  setTimeout(() => console.log('end'), 100);
