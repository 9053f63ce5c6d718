// Usage: node reference.js MODULE INPUT
// Prints the digest that a workload gives under Node's WebAssembly engine.
const fs = require('fs');

const [wasm, input] = process.argv.slice(2).map(path => fs.readFileSync(path));
const {exports : workload} = new WebAssembly.Instance(new WebAssembly.Module(wasm));
workload._initialize?.();
const room = workload.reserve(input.length);
new Uint8Array(workload.memory.buffer).set(input, room);
console.log(workload.run(room, input.length) >>> 0);
