// Usage: node hash.js PACKAGE. Prints what hash.c must: a chain of SHA-256 digests, four at a time.
async function main(folder)
{
    const {newInstance} = await import(`${folder}/lib/wasm.js`);
    const wasm = newInstance(true);
    const input = new Uint8Array(wasm.memory.buffer, wasm.input.value, 256);
    const output = new Uint8Array(wasm.memory.buffer, wasm.output.value, 128);
    input.forEach((_, i) => input[i] = i);
    for (let round = 0; round < 100; round++) {
        wasm.batchHash4UintArray64s(wasm.output.value);
        console.log(Buffer.from(output).toString("hex"));
        input.set(output, round % 2 * 128);
    }
}
main(process.argv[2]);
