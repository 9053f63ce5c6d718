#!/usr/bin/env python3
"""Usage: planting_cc.py PATTERN REPLACEMENT COMPILER ARGUMENT...

A C compiler with a fault: it first rewrites the first match in each C file that it is given.
"""

import os
import re
import sys
from pathlib import Path

pattern, replacement, *command = sys.argv[1:]
for source in (Path(word) for word in command if word.endswith(".c")):
    source.write_text(re.sub(pattern, replacement, source.read_text(), count=1))
os.execvp(command[0], command)
