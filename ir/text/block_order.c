/* MLIR lets blocks stand in any order, and lets some be unreachable. The IR does neither, so the
 * parser jumps through the text of a body in an order that suits it. This file finds those jumps,
 * and which block each name stands for.
 *
 * A block comes after its predecessors, back edges aside. Text that is in such an order keeps it.
 * Cost: linear.
 */
#include "ir/text/parser.h"

typedef enum {
    UNSEEN,
    ON_PATH,
    REACHED
} Visit;

/* A block ends where the next in the array starts, and so do its successors. */
typedef struct {
    const char *start, *label;
    uint32_t first_successor, next_successor;
    uint32_t waiting; /* how many predecessors must still be read before it */
    Visit visit;
} Block;

typedef struct {
    const char *position, *label;
    uint32_t block; /* counted from its region's entry; 0 if the edge does not affect the order */
} Successor;

typedef struct {
    uint32_t entry;
    const char *brace;
} Region;

/* The arrays are stacks: the innermost open region is at the end of each. */
typedef struct {
    CodeParser *parser;
    Scanner *scanner;
    GStringChunk *labels;
    VEC(Block) blocks;
    VEC(Successor) successors;
    VEC(Region) regions;
    Numbers work;
} Survey;

static void add_block(Survey *survey, const char *start, const char *label)
{
    uint32_t first = survey->successors.count;
    vec_push(&survey->blocks, ((Block){start, label, first, first, 0, UNSEEN}));
}

static void resolve_names(Survey *survey, const Block *blocks, uint32_t count)
{
    GHashTable *by_position = survey->parser->blocks;
    g_autoptr(GHashTable) by_label = g_hash_table_new(g_str_hash, g_str_equal);
    for (const Block *block = blocks + !blocks->label; block < blocks + count; block++) {
        if (!g_hash_table_insert(by_label, (gpointer)block->label, (gpointer)block))
            scan_error(survey->scanner, block->start, "the block is defined twice");
        g_hash_table_insert(by_position, (gpointer)block->start,
                            GUINT_TO_POINTER(ir_new_block(survey->parser->fn)));
    }
    for (uint32_t i = blocks->first_successor; i < survey->successors.count; i++) {
        Successor *successor = &survey->successors.at[i];
        const Block *target = g_hash_table_lookup(by_label, successor->label);
        if (!target)
            continue;
        successor->block = (uint32_t)(target - blocks);
        g_hash_table_insert(by_position, (gpointer)successor->position,
                            g_hash_table_lookup(by_position, target->start));
    }
}

static void count_forward_edges(Survey *survey, Block *blocks)
{
    vec_push(&survey->work, 0);
    blocks[0].visit = ON_PATH;
    while (survey->work.count) {
        Block *block = &blocks[vec_last(&survey->work)];
        if (block->next_successor == block[1].first_successor) {
            blocks[vec_pop(&survey->work)].visit = REACHED;
            continue;
        }
        Successor *successor = &survey->successors.at[block->next_successor++];
        Block *target = &blocks[successor->block];
        if (target->visit == ON_PATH) {
            successor->block = 0;
            continue;
        }
        target->waiting++;
        if (target->visit == UNSEEN) {
            target->visit = ON_PATH;
            vec_push(&survey->work, successor->block);
        }
    }
}

static void link_blocks(const Survey *survey, const Block *from, const Block *to)
{
    if (from + 1 != to)
        g_hash_table_insert(survey->parser->jumps, (gpointer)from[1].start, (gpointer)to->start);
}

/* Takes the blocks in the order of the text, but holds each back until it waits for no other. */
static void link_in_order(Survey *survey, Block *blocks, uint32_t count)
{
    const Block *last = NULL;
    for (uint32_t passed = 0; passed < count; passed++) {
        if (blocks[passed].visit == REACHED && !blocks[passed].waiting)
            vec_push(&survey->work, passed);
        while (survey->work.count) {
            const Block *block = &blocks[vec_pop(&survey->work)];
            if (last)
                link_blocks(survey, last, block);
            last = block;
            for (uint32_t i = block->first_successor; i < block[1].first_successor; i++) {
                uint32_t target = survey->successors.at[i].block;
                if (target && !--blocks[target].waiting && target < passed)
                    vec_push(&survey->work, target);
            }
        }
    }
    link_blocks(survey, last, &blocks[count]);
}

/* `end` is at the "}", and the scanner just after it. */
static void close_region(Survey *survey, const char *end)
{
    Region region = vec_pop(&survey->regions);
    uint32_t count = survey->blocks.count - region.entry;
    add_block(survey, end, NULL);
    Block *blocks = &survey->blocks.at[region.entry];
    if (count > 1 || blocks->label) {
        resolve_names(survey, blocks, count);
        count_forward_edges(survey, blocks);
        link_in_order(survey, blocks, count);
    }
    g_hash_table_insert(survey->parser->jumps, (gpointer)region.brace,
                        (gpointer)survey->scanner->at);
    survey->successors.count = blocks[0].first_successor;
    survey->blocks.count = region.entry;
}

/* An attribute dictionary counts as a region of one block, which does no harm. */
static void open_region(Survey *survey)
{
    vec_push(&survey->regions, ((Region){survey->blocks.count, survey->scanner->at - 1}));
    add_block(survey, scan_position(survey->scanner), NULL);
}

/* Only a label has a colon after its name and arguments. */
static void note_block_name(Survey *survey)
{
    Scanner *scanner = survey->scanner;
    const char *position = scanner->at;
    const char *name = g_string_chunk_insert(survey->labels, scan_name(scanner, '^'));
    if (scan_accept(scanner, "("))
        scan_skip_to_closing(scanner);
    if (!scan_accept(scanner, ":"))
        vec_push(&survey->successors, ((Successor){position, name, 0}));
    else if (position != vec_last(&survey->blocks).start)
        add_block(survey, position, name);
    else
        vec_last(&survey->blocks).label = name;
}

void code_order_blocks(CodeParser *parser)
{
    Scanner *scanner = parser->scanner;
    const char *start = scanner->at;
    g_autoptr(GStringChunk) labels = g_string_chunk_new(1024);
    Survey survey = {parser, scanner, .labels = labels};
    open_region(&survey);
    while (survey.regions.count) {
        char next = scan_peek(scanner);
        if (next == '"') {
            scan_string(scanner);
        } else if (next == '^') {
            note_block_name(&survey);
        } else {
            const char *position = scanner->at;
            scanner->at += next != '\0';
            if (next == '{')
                open_region(&survey);
            else if (next == '}' || !next)
                close_region(&survey, position);
        }
    }
    scanner->at = start;
    vec_free(&survey.blocks);
    vec_free(&survey.successors);
    vec_free(&survey.regions);
    vec_free(&survey.work);
}
