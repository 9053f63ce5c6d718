// Usage: node node_wasi.js MODULE NAME=VALUE ARG...
const {readFileSync} = require("node:fs");
const {WASI} = require("node:wasi");

const [path, variable, ...args] = process.argv.slice(2);
const env = Object.fromEntries([ variable.split(/=(.*)/s, 2) ]);
const wasi = new WASI({version : "preview1", args : [ path, ...args ], env, returnOnExit : true});
const module_ = new WebAssembly.Module(readFileSync(path));
const imports = {
    wasi_snapshot_preview1 : wasi.wasiImport
};
process.exitCode = wasi.start(new WebAssembly.Instance(module_, imports));
