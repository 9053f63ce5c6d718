// AssemblyScript: Dijkstra's shortest paths over a square grid of costs, with collected objects.

class Step
{
    constructor(public cell: i32, public cost: i32)
    {
    }
}

class Queue
{
    private steps: Step[] = [];

    get isEmpty(): bool
    {
        return this.steps.length == 0;
    }

    push(step: Step): void
    {
        const steps = this.steps;
        let at = steps.push(step) - 1;
        while (at > 0 && steps[(at - 1) / 2].cost > step.cost) {
            steps[at] = steps[(at - 1) / 2];
            at = (at - 1) / 2;
        }
        steps[at] = step;
    }

    pop(): Step
    {
        const steps = this.steps;
        const cheapest = steps[0];
        const last = steps.pop();
        let at = 0;
        for (let child = 1; child < steps.length; child = 2 * at + 1) {
            if (child + 1 < steps.length && steps[child + 1].cost < steps[child].cost)
                child++;
            if (steps[child].cost >= last.cost)
                break;
            steps[at] = steps[child];
            at = child;
        }
        if (!this.isEmpty)
            steps[at] = last;
        return cheapest;
    }
}

export function reserve(size: i32): usize
{
    return heap.alloc(size);
}

export function run(input: usize, size: i32): u32
{
    const side = i32(Math.sqrt(size));
    const moves = [ -side, -1, 1, side ];
    const settled = new Map<i32, i32>();
    const queue = new Queue();
    let digest: u32 = 0;
    queue.push(new Step(0, 0));
    while (!queue.isEmpty) {
        const step = queue.pop();
        if (settled.has(step.cell))
            continue;
        settled.set(step.cell, step.cost);
        digest = digest * 31 + step.cost;
        for (let i = 0; i < moves.length; i++) {
            const next = step.cell + moves[i];
            const wraps = abs(next % side - step.cell % side) > 1;
            if (next >= 0 && next < size && !wraps && !settled.has(next))
                queue.push(new Step(next, step.cost + load<u8>(input + next)));
        }
    }
    return digest;
}
