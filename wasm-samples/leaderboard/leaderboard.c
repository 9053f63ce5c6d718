/* Keeps the best score of each player of a game, and renders the top of the table as text. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_PLAYERS = 24,
    SHOWN_PLAYERS = 3,
    NAME_SIZE = 16
};

typedef struct {
    char *name;
    unsigned score;
} Player;

static Player *players;
static size_t player_count;
static char board[128];

static int by_rank(const void *left_player, const void *right_player)
{
    const Player *left = left_player, *right = right_player;
    if (left->score != right->score)
        return left->score > right->score ? -1 : 1;
    return strcmp(left->name, right->name);
}

static Player *find_or_add(const char *name)
{
    for (size_t i = 0; i < player_count; i++) {
        if (!strcmp(players[i].name, name))
            return &players[i];
    }
    if (player_count == MOST_PLAYERS)
        free(players[--player_count].name);
    Player *grown = realloc(players, (player_count + 1) * sizeof *players);
    char *copy = malloc(strlen(name) + 1);
    if (!grown || !copy)
        abort();
    players = grown;
    players[player_count] = (Player){memcpy(copy, name, strlen(name) + 1), 0};
    return &players[player_count++];
}

/* Takes a game's result, the player in 6 bits and the score above them. Returns the length of the
 * new board. */
__attribute__((export_name("step"))) int32_t step(uint32_t result)
{
    char name[NAME_SIZE];
    (void)snprintf(name, sizeof name, "player-%02u", (unsigned)(result % 64));
    Player *player = find_or_add(name);
    /* Old scores fade, so that newcomers have a chance. */
    for (size_t i = 0; i < player_count; i++)
        players[i].score -= players[i].score / 32;
    if (result / 64 > player->score)
        player->score = result / 64;
    qsort(players, player_count, sizeof *players, by_rank);

    size_t length = 0;
    for (size_t i = 0; i < player_count && i < SHOWN_PLAYERS; i++)
        length += (size_t)snprintf(board + length, sizeof board - length, "%zu. %-10s %6u\n", i + 1,
                                   players[i].name, players[i].score);
    return (int32_t)length;
}

__attribute__((export_name("text"))) const char *text(void)
{
    return board;
}
