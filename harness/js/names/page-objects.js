// Evaluates to a function that gives the names that this browser's objects have.
(function (found, namesOf) {
  'use strict';
  const objects = {
    global: window,
    console,
    performance,
    document,
    scheduler,
    HTMLElement: document.createElement('button'),
    Text: document.createTextNode(''),
    MessagePort: new MessageChannel().port1,
    EventTarget: new EventTarget(),
    Event: new Event('type'),
    CustomEvent: new CustomEvent('type'),
    MessageEvent: new MessageEvent('type'),
    // A click is a PointerEvent, which has every name of a MouseEvent.
    MouseEvent: new PointerEvent('click'),
    ErrorEvent: new ErrorEvent('type'),
    PromiseRejectionEvent: new PromiseRejectionEvent('type', { promise: Promise.resolve() }),
    AbortController: new AbortController(),
    AbortSignal,
    'AbortSignal.prototype': new AbortController().signal,
    Response: new Response(),
    XMLHttpRequest: new XMLHttpRequest(),
    MutationRecord: MutationRecord.prototype,
    IdleDeadline: IdleDeadline.prototype,
    ResizeObserverEntry: ResizeObserverEntry.prototype,
  };
  for (const [path, object] of Object.entries(objects)) found[path] = namesOf(object);
  return found;
});
