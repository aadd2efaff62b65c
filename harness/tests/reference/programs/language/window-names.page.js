var name = 1;
var length = 2;
var setTimeout = setTimeout;
setTimeout(() => alert(typeof name + length));
alert();
alert({}, 'ignored');
