const report = (event) => {
  console.log(event.type, document.readyState);
  Promise.resolve().then(() => console.log('after ' + event.type));
};
document.addEventListener('DOMContentLoaded', report);
window.onload = report;
setTimeout(() => console.log('timer'), 0);
console.log(document.readyState, Promise.resolve(1));

const box = document.createElement('div');
new MutationObserver((records) => console.log(records.map((record) => record.attributeName))).observe(box, { attributes: true, childList: true });
box.classList.remove('absent');
box.classList.add('one', 'two');
box.classList.toggle('one');
box.dataset.twoWords = box.className;
box.innerHTML = box.dataset.twoWords;
