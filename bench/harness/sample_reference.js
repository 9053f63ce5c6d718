// Usage: node sample_reference.js MODULE STEPS
// Prints the digest of a sample's text after each step, as sample.h computes it, in hexadecimal.
const fs = require('fs');

const [path, steps] = process.argv.slice(2);
const compiled = new WebAssembly.Module(fs.readFileSync(path));
const imports = {};
for (const {module, name} of WebAssembly.Module.imports(compiled))
    (imports[module] ??= {})[name] = () => { throw new Error(`the sample called ${name}`); };
const {exports : sample} = new WebAssembly.Instance(compiled, imports);
sample._initialize?.();

const digests = [];
for (let state = 0; digests.length < Number(steps);) {
    state = Math.imul(state, 1664525) + 1013904223;
    const length = sample.step(state >>> 14);
    const text = new Uint8Array(sample.memory.buffer, sample.text(), length);
    digests.push(text.reduce((digest, byte) => (Math.imul(digest, 31) + byte) >>> 0, length));
}
console.log(digests.map(digest => digest.toString(16)).join('\n'));
