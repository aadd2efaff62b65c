const noon = new Date(2020, 1, 29, 12, 30);
console.log(noon.toISOString(), noon.getHours(), noon.getDay(), noon.getTimezoneOffset());
console.log(noon.toDateString(), noon.toTimeString().slice(0, 17), `${new Date(NaN)}`);
noon.setHours(25);
console.log(noon.getDate(), noon.getTime());
for (const text of ['2021-07-04', '2021-07-04T08:15', '2021-07-04T08:15:30.250+02:00']) {
  console.log(Date.parse(text), new Date(text).getHours());
}

console.log(Math.pow(2, 10), Math.sin(1).toFixed(6), Math.round(Math.log(1000)), Math.sqrt(2));
console.log((255).toString(16), (0.5).toString(2), (35).toString(36));
console.log(String(typeof window === 'object' ? window : global));
