#!/usr/bin/env python3
"""Usage: planting_cc.py PATTERN REPLACEMENT COMPILER ARGUMENT...

A C compiler with a fault: it first rewrites the first match in each C file that it is given.
It skips the runtime, which comes before the module's first function.
"""

import os
import re
import sys
from pathlib import Path

pattern, replacement, *command = sys.argv[1:]
for source in (Path(word) for word in command if word.endswith(".c")):
    text = source.read_text()
    first_function = re.search(r"\bw_", text)
    start = first_function.start() if first_function else 0
    source.write_text(text[:start] + re.sub(pattern, replacement, text[start:], count=1))
os.execvp(command[0], command)
