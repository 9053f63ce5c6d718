// Usage: node prism_host.js MODULE < RUBY. Does what prism_host.c does.
const {readFileSync} = require("node:fs");
const {WASI} = require("node:wasi");

const wasi = new WASI({version : "preview1"});
const module_ = new WebAssembly.Module(readFileSync(process.argv[2]));
const instance = new WebAssembly.Instance(module_, {wasi_snapshot_preview1 : wasi.wasiImport});
wasi.initialize(instance);

const prism = instance.exports;
const text = readFileSync(0);
const source = prism.calloc(1, text.length);
text.copy(Buffer.from(prism.memory.buffer), source);
const buffer = prism.calloc(1, prism.pm_buffer_sizeof());
prism.pm_serialize_parse(buffer, source, text.length, 0);
const [tree, size] = [ prism.pm_buffer_value(buffer), prism.pm_buffer_length(buffer) ];
process.stdout.write(Buffer.from(prism.memory.buffer, tree, size).toString("hex"));
