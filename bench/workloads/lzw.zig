//! Compresses a text by LZW and expands it again, with the standard containers.
const std = @import("std");

const allocator = std.heap.wasm_allocator;
const first_phrase = 256;
const max_codes = 4096;

/// An earlier code, and the byte that follows its text.
const Phrase = struct { prefix: u16, last: u8 };

fn compress(text: []const u8) ![]u16 {
    var known = std.AutoHashMap(Phrase, u16).init(allocator);
    defer known.deinit();
    var codes: std.ArrayList(u16) = .empty;
    var current: u16 = text[0];
    for (text[1..]) |byte| {
        const phrase = Phrase{ .prefix = current, .last = byte };
        if (known.get(phrase)) |code| {
            current = code;
            continue;
        }
        try codes.append(allocator, current);
        const next = first_phrase + known.count();
        if (next < max_codes) try known.put(phrase, @intCast(next));
        current = byte;
    }
    try codes.append(allocator, current);
    return codes.toOwnedSlice(allocator);
}

fn expand(codes: []const u16) ![]u8 {
    // A phrase is the text of one code and the byte after it, so the output holds them all.
    var starts: std.ArrayList(usize) = .empty;
    defer starts.deinit(allocator);
    var text: std.ArrayList(u8) = .empty;
    for (codes) |code| {
        try starts.append(allocator, text.items.len);
        if (code < first_phrase) {
            try text.append(allocator, @intCast(code));
            continue;
        }
        const bounds = starts.items[code - first_phrase ..];
        for (bounds[0]..bounds[1] + 1) |at| try text.append(allocator, text.items[at]);
    }
    return text.toOwnedSlice(allocator);
}

export fn reserve(size: usize) ?[*]u8 {
    return (allocator.alloc(u8, size) catch return null).ptr;
}

export fn run(input: [*]const u8, size: usize) u32 {
    const codes = compress(input[0..size]) catch @trap();
    defer allocator.free(codes);
    const text = expand(codes) catch @trap();
    defer allocator.free(text);
    if (!std.mem.eql(u8, text, input[0..size])) @trap();
    return std.hash.Crc32.hash(std.mem.sliceAsBytes(codes));
}
