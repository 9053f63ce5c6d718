// Counts the latest alarms of a plant by their source, and names the most frequent in a line.
const WINDOW = 16;
const SOURCES = [ "pump", "valve", "boiler", "fan", "door", "tank", "belt", "mains" ];

class Tally
{
    constructor(public source: string, public count: i32)
    {
    }
}

const latest = new Array<i32>();
let line = new ArrayBuffer(0);

// Takes an alarm's code, whose low bits are its source. Returns the length of the new line.
export function step(code: u32): i32
{
    if (latest.length == WINDOW)
        latest.shift();
    latest.push(code % SOURCES.length);

    const tallies = SOURCES.map<Tally>((source: string) => new Tally(source, 0));
    for (let i = 0; i < latest.length; i++)
        tallies[latest[i]].count++;
    tallies.sort((left, right) => right.count - left.count);
    const worst =
        tallies.slice(0, 3).map<string>((tally: Tally) => `${tally.source} ${tally.count}`);
    line = String.UTF8.encode(worst.join(", ") + "\n");
    return line.byteLength;
}

export function text(): ArrayBuffer
{
    return line;
}
