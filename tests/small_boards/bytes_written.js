// Usage: node bytes_written.js SCRIPT.json
// Runs what wast2json made of a script, whose modules report each write to the import
// watch.wrote, and prints the most distinct bytes that one of them wrote.
const fs = require('fs');
const path = require('path');

function argument({type, value})
{
    if (type.endsWith('ref'))
        return value === 'null' ? null : value;
    const bits = BigUint64Array.of(BigInt(value));
    const View = {i32 : Int32Array, i64 : BigInt64Array, f32 : Float32Array, f64 : Float64Array};
    return new View[type](bits.buffer)[0];
}

function instantiate(file, written)
{
    const wrote = (address, offset, size) => {
        for (let i = 0; i < size >>> 0; i++)
            written.add((address >>> 0) + (offset >>> 0) + i);
    };
    const compiled = new WebAssembly.Module(fs.readFileSync(file));
    return new WebAssembly.Instance(compiled, {watch : {wrote}}).exports;
}

const script = process.argv[2];
const writes = [], named = new Map();
let latest;
for (const command of JSON.parse(fs.readFileSync(script)).commands) {
    const {type, name, filename, action} = command;
    // JavaScript cannot pass a vector. Leaving those calls out only makes the budget tighter.
    if (JSON.stringify(command).includes('"v128"'))
        continue;
    if (type === 'module') {
        writes.push(new Set());
        latest = instantiate(path.join(path.dirname(script), filename), writes.at(-1));
        named.set(name, latest);
    } else if (action?.type === 'invoke') {
        const target = action.module ? named.get(action.module) : latest;
        try {
            target[action.field](...action.args.map(argument));
        } catch (error) {
            if (type !== 'assert_trap' && type !== 'assert_exhaustion')
                throw error;
        }
    }
}
console.log(Math.max(0, ...writes.map(written => written.size)));
