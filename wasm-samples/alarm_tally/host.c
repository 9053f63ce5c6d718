/* Raises a string of alarms, and prints which sources were the most frequent. */
#include "alarm_tally.h"

#include <stdio.h>

/* AssemblyScript calls this for a failed assertion or an uncaught error. */
void alarm_tally_env_abort(int32_t message, int32_t file, int32_t line, int32_t column)
{
    (void)message, (void)file;
    printf("abort at %ld:%ld\n", (long)line, (long)column);
    alarm_tally_trap(LAKSA_HOST_TRAP);
}

int main(void)
{
    int32_t size = 0, start = 0;
    laksa_status status = alarm_tally_instantiate();
    for (const char *source = "0212520232"; *source && status == LAKSA_OK; source++)
        status = alarm_tally_step(*source - '0', &size);

    char worst[64] = "";
    if (status == LAKSA_OK)
        status = alarm_tally_text(&start);
    if (status == LAKSA_OK && (uint32_t)size < sizeof worst)
        status = alarm_tally_memory_read((uint32_t)start, worst, (uint32_t)size);
    printf("%s%s\n", worst, laksa_status_text(status));
    alarm_tally_release();
    return status != LAKSA_OK;
}
