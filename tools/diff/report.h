/* What a run found, in words or as JSON. */
#ifndef TOOLS_DIFF_REPORT_H
#define TOOLS_DIFF_REPORT_H

#include "tools/diff/campaign.h"

/* One line that names the first thing that differs. To be freed. */
char *describe_difference(const Subject *subject, const Trial *trial);

/* `reproducer` is the path of the script, or NULL if none was written. */
void report_in_words(GString *out, const Rig *rig, const Findings *findings,
                     const char *reproducer);
void report_as_json(GString *out, const Rig *rig, const Findings *findings, const char *reproducer);

#endif
