/* Orders the blocks of each region so that a block follows its predecessors, back edges aside, and
 * leaves out those that nothing reaches. Text that is in such an order keeps it. Cost: linear. */
#include "ir/text/block_order.h"

typedef enum {
    UNSEEN,
    ON_PATH,
    REACHED
} Visit;

/* A block ends where the next in the array starts, and so do its successors. */
typedef struct {
    const char *start;
    uint32_t first_successor, next_successor;
    uint32_t waiting; /* predecessors that must come first, and have not */
    Visit visit;
} Block;

typedef struct {
    char *name;
    uint32_t block; /* in its region; 0 for an edge that has no say in the order */
} Successor;

/* Stacks: the innermost open region is at the end of each. */
typedef struct {
    Scanner *scanner;
    GHashTable *detours;
    VEC(Block) blocks;
    VEC(char *) labels; /* by block; NULL where it has none */
    VEC(Successor) successors;
    Numbers regions; /* the first block of each */
    VEC(const char *) openings;
    Numbers work;
} Survey;

static void add_block(Survey *survey, const char *start, char *label)
{
    uint32_t first = survey->successors.count;
    vec_push(&survey->blocks, ((Block){start, first, first, 0, UNSEEN}));
    vec_push(&survey->labels, label);
}

static void resolve_successors(Survey *survey, uint32_t entry)
{
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t block = entry + 1; block < survey->labels.count; block++) {
        char *label = survey->labels.at[block];
        if (!g_hash_table_insert(numbers, label, GUINT_TO_POINTER(block - entry)))
            scan_error(survey->scanner, survey->blocks.at[block].start,
                       "the block is defined twice");
    }
    for (uint32_t i = survey->blocks.at[entry].first_successor; i < survey->successors.count; i++) {
        Successor *successor = &survey->successors.at[i];
        successor->block = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, successor->name));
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
        g_hash_table_insert(survey->detours, (gpointer)from[1].start, (gpointer)to->start);
}

/* A block that was passed over while it waited comes as soon as it may. */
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

static void close_region(Survey *survey, const char *end)
{
    uint32_t entry = vec_pop(&survey->regions);
    uint32_t count = survey->blocks.count - entry;
    if (count > 1) {
        resolve_successors(survey, entry);
        add_block(survey, end, NULL);
        count_forward_edges(survey, &survey->blocks.at[entry]);
        link_in_order(survey, &survey->blocks.at[entry], count);
    }
    while (survey->successors.count > survey->blocks.at[entry].first_successor)
        g_free(vec_pop(&survey->successors).name);
    while (survey->labels.count > entry)
        g_free(vec_pop(&survey->labels));
    survey->blocks.count = entry;
}

/* An attribute dictionary counts as a region of one block, which does no harm. */
static void open_region(Survey *survey)
{
    vec_push(&survey->openings, survey->scanner->at);
    scan_peek(survey->scanner);
    vec_push(&survey->regions, survey->blocks.count);
    add_block(survey, survey->scanner->at, NULL);
}

/* Only a label has a colon after its name and arguments. */
static void note_block_name(Survey *survey)
{
    Scanner *scanner = survey->scanner;
    const char *place = scanner->at;
    char *name = g_strdup(scan_name(scanner, '^'));
    if (scan_accept(scanner, "("))
        scan_skip_to_closing(scanner);
    if (!scan_accept(scanner, ":"))
        vec_push(&survey->successors, ((Successor){name, 0}));
    else if (place != vec_last(&survey->blocks).start)
        add_block(survey, place, name);
    else
        g_free(name);
}

void find_block_detours(Scanner *scanner, GHashTable *detours, GHashTable *closings)
{
    const char *start = scanner->at;
    Survey survey = {scanner, .detours = detours};
    open_region(&survey);
    while (survey.regions.count) {
        char next = scan_peek(scanner);
        const char *place = scanner->at;
        if (next == '"') {
            scan_string(scanner);
        } else if (next == '^') {
            note_block_name(&survey);
        } else {
            scanner->at += next != '\0';
            if (next == '{')
                open_region(&survey);
            if (next && next != '}')
                continue;
            const char *opening = vec_pop(&survey.openings);
            if (closings)
                g_hash_table_insert(closings, (gpointer)opening, (gpointer)scanner->at);
            close_region(&survey, place);
        }
    }
    scanner->at = start;
    vec_free(&survey.blocks);
    vec_free(&survey.labels);
    vec_free(&survey.successors);
    vec_free(&survey.regions);
    vec_free(&survey.openings);
    vec_free(&survey.work);
}
