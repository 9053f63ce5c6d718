"""The bytes that the workloads take, the same on every run."""

import json
import math
import random
import struct
from pathlib import Path

from steps import make
from tools import BUILD, HARNESS

PICTURE_WIDTH = 128

# In the order of the enum in vm.c.
OPCODES = """halt push get set jump jump_if_zero call return dup drop swap add sub mul div and less
load store print""".split()

VM_PROGRAM = """
    push 2 set 0                                        # a sieve prints the primes
candidate:
    get 0 load jump_if_zero prime jump next
prime:
    get 0 print get 0 dup mul set 1
strike:
    get 1 push {primes_below} less jump_if_zero next
    push 1 get 1 store get 1 get 0 add set 1 jump strike
next:
    get 0 push 1 add dup set 0 push {primes_below} less jump_if_zero recursion jump candidate
recursion:
    push {fibonacci} call fibonacci print push {collatz}
collatz:
    dup print push 1 swap dup set 2 less jump_if_zero end
    get 2 dup push 1 and jump_if_zero even push 3 mul push 1 add jump collatz
even:
    push 2 div jump collatz
fibonacci:
    dup push 2 less jump_if_zero recurse return
recurse:
    dup push 1 sub call fibonacci swap push 2 sub call fibonacci add return
end:
    halt
"""


def noise(size: int) -> bytes:
    return random.Random(size).randbytes(size)


def sound(samples: int, seed: int = 1) -> bytes:
    """Two tones and some hiss, as 16-bit samples."""
    hiss = random.Random(seed)
    wave = (
        12000 * math.sin(i / 9) + 7000 * math.sin(i / 2) + hiss.randrange(-2000, 2000)
        for i in range(samples)
    )
    return struct.pack(f"<{samples}h", *(round(level) for level in wave))


def text(words: int, seed: int = 2) -> bytes:
    """Made-up words, a few common and most rare, each followed by a space."""
    chance = random.Random(seed)
    syllables = [first + second for first in "bdklmnprst" for second in "aeiou"]
    vocabulary = ["".join(chance.choices(syllables, k=chance.randint(1, 5))) for _ in range(600)]
    weights = [1 / rank for rank in range(1, len(vocabulary) + 1)]
    return "".join(word + " " for word in chance.choices(vocabulary, weights, k=words)).encode()


def json_lines(count: int, seed: int = 3) -> bytes:
    chance = random.Random(seed)
    messages = (
        {
            "device": f"node-{chance.randrange(1000)}",
            "online": chance.random() < 0.9,
            "note": chance.choice([None, 'said "low battery"', "25 °C\tand rising"]),
            "readings": [
                {"kind": kind, "value": round(chance.uniform(-40, 1100), 2)}
                for kind in chance.choices(["heat", "pressure", "light"], k=chance.randint(1, 9))
            ],
        }
        for _ in range(count)
    )
    return "".join(json.dumps(message) + "\n" for message in messages).encode()


def picture(height: int, seed: int = 4, radius: int = 14) -> bytes:
    """RGBA pixels: flat discs on a grainy gradient."""
    grain = random.Random(seed)
    pixels = bytearray()
    for y in range(height):
        for x in range(PICTURE_WIDTH):
            if math.hypot(x % 48 - 24, y % 40 - 20) < radius:
                pixels += bytes((x // 48 * 90, 200, y // 40 * 50 % 256, 255))
            else:
                shade = grain.randrange(12)
                pixels += bytes((x + shade, y + shade, (x + y) // 2 + grain.randrange(6), 255))
    return bytes(pixels)


def compressed(pixels: bytes, suffix: str) -> bytes:
    """A picture as a PNG or JPEG file."""
    encoder, source = BUILD / "inputs" / "encode", HARNESS / "encode_picture.c"
    make(encoder, ["gcc", source, "-lm", "-o", encoder], [source])
    raw = encoder.with_name(f"picture-{len(pixels)}.rgba")
    raw.write_bytes(pixels)
    output = raw.with_suffix(suffix)
    return make(output, [encoder, raw, output], [raw]).read_bytes()


def font(name: str = "DejaVuSansMono") -> bytes:
    return Path(f"/usr/share/fonts/truetype/dejavu/{name}.ttf").read_bytes()


def bytecode(primes_below: int = 3000, fibonacci: int = 17, collatz: int = 52527) -> bytes:
    """Assembles VM_PROGRAM: an opcode is one byte, a number or a label's address two."""
    program = VM_PROGRAM.format(primes_below=primes_below, fibonacci=fibonacci, collatz=collatz)
    words = [word for line in program.splitlines() for word in line.partition("#")[0].split()]
    labels, address = {}, 0
    for word in words:
        if word.endswith(":"):
            labels[word[:-1]] = address
        else:
            address += 1 if word in OPCODES else 2
    code = bytearray()
    for word in words:
        if word in OPCODES:
            code.append(OPCODES.index(word))
        elif not word.endswith(":"):
            code += struct.pack("<H", labels[word] if word in labels else int(word))
    return bytes(code)
