/* Counts words in a trie whose nodes have a slot for every byte, and use few of them. */
#include "../workload.h"

static struct {
    uint16_t child[256];
    uint32_t count;
} nodes[4096];

STATIC_INPUT(65536)

uint32_t workload_run(const void *input, uint32_t size)
{
    const uint8_t *text = input;
    uint32_t digest = 0;
    uint16_t node = 0, used = 0;
    for (uint32_t i = 0, length = 0; i < size; i++) {
        if (text[i] == ' ') {
            digest = digest_word(digest, ++nodes[node].count);
            node = 0, length = 0;
        } else if (length++ < 4) {
            if (!nodes[node].child[text[i]])
                nodes[node].child[text[i]] = ++used;
            node = nodes[node].child[text[i]];
        }
    }
    return digest;
}
