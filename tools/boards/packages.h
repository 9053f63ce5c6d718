/* The Debian packages that a message names when a tool is missing. */
#pragma once

/* Each takes a command's name or path, and returns NULL if it knows no package. */
const char *package_of_tool(const char *tool);
const char *package_of_libc(const char *compiler);
