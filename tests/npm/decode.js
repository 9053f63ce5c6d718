// Usage: node decode.js PACKAGE IMAGE
// Prints the image's size and its pixels in hexadecimal, as decode.c does.
const [webp, file] = process.argv.slice(2);
const image = require(webp).decode(require("fs").readFileSync(file));
console.log(`${image.width} ${image.height}\n${Buffer.from(image.data).toString("hex")}`);
