const outer = document.body.appendChild(document.createElement('div'));
const inner = outer.appendChild(document.createElement('button'));
new MutationObserver((records) => {
  for (const { type, attributeName, oldValue, addedNodes, removedNodes } of records) {
    console.log(type, attributeName, oldValue, addedNodes.length, removedNodes.length);
  }
}).observe(outer, { attributeOldValue: true, characterData: true, childList: true, subtree: true });
const name = (node) => (node === inner ? 'inner' : node === outer ? 'outer' : 'window');
for (const node of [window, outer, inner]) {
  for (const captures of [false, true]) {
    node.addEventListener('click', (event) => {
      console.log(name(event.currentTarget), event.eventPhase);
      outer.setAttribute('data-last', name(node));
      if (node === outer && !captures) event.stopPropagation();
    }, captures);
  }
}
inner.click();
inner.textContent = 'one';
inner.textContent = 'two';
inner.textContent = '';
inner.remove();
