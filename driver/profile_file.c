#include "driver/profile_file.h"

#include "driver/outputs.h"
#include "driver/translate.h"

bool profile_read(IrProfile *profile, const char *path, Diag *diag)
{
    Diag own = {.file = path};
    Input input;
    bool read = input_read(&input, &own) &&
                ir_profile_parse(profile, bytes_of_gbytes(input.contents), &own);
    input_free(&input);
    if (!diag->message)
        diag->message = g_steal_pointer(&own.message);
    diag_clear(&own);
    return read;
}

bool profile_write(const IrProfile *profile, const char *path, Diag *diag)
{
    Outputs outputs = outputs_new(true, diag);
    ir_profile_print(profile, outputs_add(&outputs, path)->text);
    return outputs_close(&outputs);
}
