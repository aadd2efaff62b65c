const location = 'here';
console.log(location);
