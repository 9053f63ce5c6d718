/* Reports the results of some games, and shows the board at the end. */
#include "leaderboard.h"

#include <stdio.h>

enum {
    WASI_BAD_DESCRIPTOR = 8
};

/* snprintf links the C library's files, though it never uses one. */
int32_t leaderboard_wasi_snapshot_preview1_fd_close(int32_t file)
{
    (void)file;
    return WASI_BAD_DESCRIPTOR;
}

int32_t leaderboard_wasi_snapshot_preview1_fd_seek(int32_t file, int64_t offset, int32_t whence,
                                                   int32_t position)
{
    (void)file, (void)offset, (void)whence, (void)position;
    return WASI_BAD_DESCRIPTOR;
}

int32_t leaderboard_wasi_snapshot_preview1_fd_write(int32_t file, int32_t pieces, int32_t count,
                                                    int32_t written)
{
    (void)file, (void)pieces, (void)count, (void)written;
    return WASI_BAD_DESCRIPTOR;
}

int main(void)
{
    static const struct {
        int32_t player, score;
    } games[] = {{7, 1200}, {21, 950}, {3, 1430}, {21, 1610}, {40, 300}, {7, 800}};
    char board[128] = "";
    int32_t length = 0, address = 0;
    laksa_status status = leaderboard_instantiate();
    for (size_t i = 0; status == LAKSA_OK && i < sizeof games / sizeof *games; i++)
        status = leaderboard_step(games[i].score * 64 + games[i].player, &length);
    if (status == LAKSA_OK)
        status = leaderboard_text(&address);
    if (status == LAKSA_OK && (uint32_t)length < sizeof board)
        status = leaderboard_memory_read((uint32_t)address, board, (uint32_t)length);
    printf("%s%s\n", board, laksa_status_text(status));
    leaderboard_release();
    return status != LAKSA_OK;
}
