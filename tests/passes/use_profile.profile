wasm2laksa profile 1 25efcf27e5e601333c6830f5ffbdaf294fa8c1fcae566590a42eefc849f4b147
access 816 100 0x400 0x40f
written 0x400 0x43f
written 0x480 0x4bf
end
