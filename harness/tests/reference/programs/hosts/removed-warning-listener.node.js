process.removeAllListeners('warning');
process.emitWarning('unheard');
console.log('quiet');
