#!/usr/bin/env python3
"""Seeded random modules that aim at the pool of --ram, and at the passes in lowering/memory/.

They are those of bounds_modules.py with other addresses and values. Pointers gather at a few
places, so that accesses straddle the edges of extents and of the image, and a new block moves the
others. Much of what they store is zero or is wiped, so that a full pool has blocks to reclaim.
"""

import argparse

import bounds_modules
from bounds_modules import POINTERS, const, get, op, put

PLACES = [0, 1024, 1536, 8192, 12288, 30016, 47104, 60032]


class Function(bounds_modules.Function):
    def new_pointer(self) -> str:
        if self.chance(0.12):
            return super().new_pointer()
        spread = op("and", self.variable(), self.rng.choice([0x3F, 0xFF, 0x1C0, 0x3FC, 0x5BF]))
        return op("add", spread, self.rng.choice(PLACES) + self.rng.choice([0, 0, 40, 56, 62]))

    def address(self) -> str:
        if self.chance(0.75):
            return super().address()
        distance = self.rng.choice([-64, 48, 64, 90, 112, 124, 128, 200, 320])
        return op("add", get(self.rng.choice(POINTERS)), distance)

    def store(self, address: str = "") -> str:
        if self.chance(0.7):
            return super().store(address)
        return f"(i64.store {self.immediates(8)} {address or self.address()} (i64.const 0))"

    def effect(self) -> str:
        length = op("and", self.variable(), self.rng.choice([0x7F, 0x1FF]))
        return self.pick(
            super().effect,
            lambda: self.store(self.new_pointer()),
            lambda: f"(memory.fill {self.address()} {const(0)} {length})",
            lambda: f"(memory.copy {self.address()} {self.address()} {length})",
        )

    def sweep(self) -> str:
        """A loop that is plain enough to get runs, with a lone load or store in some."""
        rng, counter = self.rng, f"$i{self.loop_count}"
        self.loop_count += 1
        index = op("mul", get(counter), rng.choice([1, 2, 4, 8, -1, -4]))
        body = [self.access(op("add", get(p), index)) for p in rng.choices(POINTERS, k=3)]
        extra = self.pick(str, str, self.access, lambda: self.access(self.new_pointer()))
        body.insert(rng.randrange(4), extra)
        trips = op("add", op("and", self.variable(), rng.choice([15, 63])), 1)
        again = f"(br_if 0 (local.tee {counter} {op('sub', get(counter), 1)}))"
        return f"{put(counter, trips)} (loop {' '.join(body)} {again})"

    def wipe(self) -> str:
        return f"(memory.fill {const(self.rng.choice(PLACES))} {const(0)} {const(1536)})"

    def statement(self, depth: int) -> str:
        if self.chance(0.55) or len(self.counters) > 1:
            return super().statement(depth)
        return self.pick(self.sweep, self.sweep, self.run, self.wipe)


def generate(seed: int) -> str:
    return bounds_modules.generate(seed, Function)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    print(generate(parser.parse_args().seed), end="")
