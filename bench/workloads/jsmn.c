/* jsmn: tokenizes JSON messages, one a line, and picks a field out of each. */
#include "workload.h"

#include <jsmn.h>
#include <string.h>

STATIC_INPUT(65536)

static int is_key(const char *json, const jsmntok_t *token, const char *key)
{
    size_t length = (size_t)(token->end - token->start);
    return token->type == JSMN_STRING && length == strlen(key) &&
           memcmp(json + token->start, key, length) == 0;
}

uint32_t workload_run(const void *input, uint32_t size)
{
    const char *line = input, *end = line + size, *line_end;
    uint32_t digest = 0;
    while ((line_end = memchr(line, '\n', (size_t)(end - line)))) {
        jsmn_parser parser;
        jsmntok_t tokens[128];
        jsmn_init(&parser);
        int count = jsmn_parse(&parser, line, (size_t)(line_end - line), tokens, 128);
        if (count < 0)
            __builtin_trap();
        for (int i = 0; i + 1 < count; i++) {
            const jsmntok_t *value = &tokens[i + 1];
            digest = digest_word(digest, (uint32_t)(tokens[i].end + tokens[i].size));
            if (is_key(line, &tokens[i], "value"))
                digest =
                    digest_bytes(digest, line + value->start, (size_t)(value->end - value->start));
        }
        line = line_end + 1;
    }
    return digest;
}
