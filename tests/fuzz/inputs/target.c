/* A libFuzzer target: translates its input to C as the command line would.
 *
 * FUZZ_INPUT names the file, and so the format of one whose contents show none. The input's size
 * picks the options, so a corpus holds plain files. It works in the current folder; with
 * LAKSA_FUZZ_KEEP set it leaves the C there, named by the input's SHA-1 as libFuzzer's files are.
 */
#include "driver/options.h"

#include <glib/gstdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *const option_sets[] = {
    "-O2",
    "-O0",
    "-Os --trap-names",
    "--ram 24K",
    "--instances --fuel",
    "--linkable --assert-removed-checks",
    "--wrap-in-class --stack 1K",
    "-Os --ram 8K --fuel --section memory=.m --section code=.c",
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bool keeps = g_getenv("LAKSA_FUZZ_KEEP");
    g_autofree char *stem =
        keeps ? g_compute_checksum_for_data(G_CHECKSUM_SHA1, data, size) : g_strdup("app");
    g_autofree char *line = g_strdup_printf("wasm2laksa " FUZZ_INPUT " --prefix app -o %s.c %s",
                                            stem, option_sets[size % G_N_ELEMENTS(option_sets)]);
    if (keeps)
        g_printerr("%s\n", line);
    g_auto(GStrv) words = g_strsplit(line, " ", 0);
    Options options;
    if (!options_parse(&options, (int)g_strv_length(words), words, NULL) ||
        !g_file_set_contents_full(FUZZ_INPUT, (const char *)data, (gssize)size,
                                  G_FILE_SET_CONTENTS_NONE, 0666, NULL))
        abort();

    Diag diag = {.file = FUZZ_INPUT};
    Input input;
    Translation translation = {0};
    bool done = input_read(&input, &diag) &&
                translate(&input, &options.translate, options.output, &translation, &diag);
    /* MLIR may be wrong in ways that show only after a pass, but wasm has been validated. */
    if (done == (diag.message != NULL) ||
        (!done && input.format != FORMAT_MLIR && strstr(diag.message, " is invalid after "))) {
        g_printerr("%s\n", done || diag.message ? diag.message : "a refusal without a message");
        abort();
    }

    /* Some file systems flush a file that replaces another. */
    g_unlink(FUZZ_INPUT);
    g_unlink("app.c");
    g_unlink("app.h");
    translation_free(&translation);
    input_free(&input);
    diag_clear(&diag);
    options_free(&options);
    return 0;
}
