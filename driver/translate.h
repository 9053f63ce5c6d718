/* One translation, from the bytes of an input to files. Safe to run on several threads. */
#pragma once

#include "backend/interface.h"
#include "frontend/wasm/features.h"
#include "ir/source_map.h"
#include "lowering/pipeline.h"

typedef enum {
    FORMAT_WASM,
    FORMAT_WAT,
    FORMAT_MLIR
} InputFormat;

typedef struct {
    InputFormat format;
    GBytes *contents;
} Input;

typedef VEC(Link) Links;

typedef struct {
    WasmFeatures features;
    IrSettings settings;
    IrStage emit;           /* IR_STAGE_C unless --emit was given */
    const char *prefix;     /* NULL: from the output's name */
    const PassList *passes; /* for `opt`: run just these, and write the IR as text */
    Links links, host_apis;
    uint32_t split;            /* how many C files; 0 is as 1 */
    bool verify;               /* run the verifier after every pass */
    bool report;               /* print the memory map and what the module costs */
    bool force;                /* replace files that wasm2laksa did not write */
    bool main;                 /* also write a main */
    bool trap_names;           /* a trap says in which function it happened */
    bool debug;                /* -g */
    bool watches_pool;         /* as in COptions */
    bool has_many_modules;     /* so a profile that is for another one is no error */
    const char *profile;       /* to use, or NULL */
    const char *trap_location; /* as in COptions */
    const char *stubs;         /* the starter to write, or NULL */
    char *const *environment;  /* what main and `run` give a WASI module; ends with NULL */
} TranslateOptions;

typedef struct {
    Interface interface;
    IrSettings settings;   /* as they took effect: MLIR input brings its own */
    GPtrArray *c_files;    /* paths of the files to compile */
    SourceMap *source_map; /* NULL without -g */
    char *hash;            /* of the module; NULL unless a profile is used or made */
    size_t source_size;
    IrLayout layout;
    bool kept_stubs; /* the user has filled in the starter, so it was not written */
} Translation;

/* Reads diag->file. Text loses its byte order mark. */
bool input_read(Input *input, Diag *diag);
void input_free(Input *input);

/* Decodes and validates only. */
bool translate_check(const Input *input, const TranslateOptions *options, Diag *diag);

/* Writes `output` with its header and laksa.h beside it, all or nothing. */
bool translate(const Input *input, const TranslateOptions *options, const char *output,
               Translation *result, Diag *diag);
void translation_free(Translation *translation);
