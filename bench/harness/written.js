// Usage: node written.js MODULE INPUT
// Prints the bytes, in aligned blocks, that one run writes. written.py instruments the module.
const fs = require('fs');

const BLOCK = 64;
const blocks = new Set();

function wrote(address, size)
{
    for (let at = address; at < address + size; at += BLOCK - at % BLOCK)
        blocks.add(Math.floor(at / BLOCK));
}

const [wasm, input] = process.argv.slice(2).map(path => fs.readFileSync(path));
const imports = {
    bench : {wrote}
};
const {exports : workload} = new WebAssembly.Instance(new WebAssembly.Module(wasm), imports);
workload._initialize?.();
const room = workload.reserve(input.length);
new Uint8Array(workload.memory.buffer).set(input, room);
wrote(room, input.length);
workload.run(room, input.length);
console.log(blocks.size * BLOCK);
