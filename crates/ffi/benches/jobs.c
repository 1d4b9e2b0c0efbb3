// The C column of benches/front_ends.py, which runs this in the folder of its inputs.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "knightmoves.h"

enum { ROUNDS = 5, PAIRS = 1000000, MAZE_SIDE = 500, MOST_STOPS = 64, MOST_DIGITS = 4096 };
enum { ROOM = (MAZE_SIDE + 1) * MAZE_SIDE + 1 };
static const double SECONDS_A_ROUND = 0.02;

// Prints the best time of a call. The calls between two looks at the clock double, so that it costs little.
#define TIME(name, call)                                                  \
    do {                                                                  \
        double best = INFINITY;                                           \
        for (int round = 0; round < ROUNDS; round++) {                    \
            double start = now();                                         \
            long calls = 0;                                               \
            for (long end = 1; now() - start < SECONDS_A_ROUND; end *= 2) \
                for (; calls < end; calls++) check(call);                 \
            best = fmin(best, (now() - start) / calls);                   \
        }                                                                 \
        printf("%s\t%f\n", name, best * 1e6);                             \
    } while (0)

static uint8_t starts[PAIRS], targets[PAIRS], distances[PAIRS];
static char grid[ROOM], digits[MOST_DIGITS];
static KmPoint route[ROOM];
static int32_t map[ROOM];
static size_t length;

static double now(void) {
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    return time.tv_sec + time.tv_nsec * 1e-9;
}

static void check(KmStatus status) {
    if (status == KM_OK) return;
    fprintf(stderr, "%s\n", km_last_error());
    exit(EXIT_FAILURE);
}

static KmRouter *router(KmPiece piece, int64_t side) {
    KmRouter *made;
    check(km_router_new(piece, side, side, NULL, 0, &made));
    return made;
}

// Lists the moves of a FEN, or with a depth counts its leaves.
static KmStatus examine(const char *fen, uint32_t depth) {
    KmPosition *position;
    KmMove moves[KM_MAX_MOVES];
    uint64_t nodes;
    check(km_position_from_fen(fen, 0, &position));
    KmStatus status = depth ? km_position_perft(position, depth, 1, 0, &nodes)
                            : km_position_legal_moves(position, moves, KM_MAX_MOVES, &length);
    km_position_free(position);
    return status;
}

static KmStatus read_games(const char *path) {
    KmPgn *reader;
    KmGame *game;
    KmStatus status;
    check(km_pgn_from_path(path, 0, &reader));
    while ((status = km_pgn_next(reader, &game)) == KM_OK && game) km_game_free(game);
    km_pgn_free(reader);
    return status;
}

int main(int count, char **arguments) {
    const char *fen = arguments[1];
    KmPoint stops[MOST_STOPS];
    size_t stop_count = 0;
    for (int nth = 2; nth < count; nth++)
        stops[stop_count++] = (KmPoint){arguments[nth][0] - 'a', arguments[nth][1] - '1'};
    for (int nth = 0; nth < PAIRS; nth++) {
        starts[nth] = rand() % 64;
        targets[nth] = rand() % 64;
    }
    FILE *drawing = fopen("maze.txt", "r");
    if (!drawing || !fread(grid, 1, ROOM - 1, drawing)) return EXIT_FAILURE;

    const KmPoint a1 = {0, 0}, h8 = {7, 7}, near = {3, 5}, far = {900, 700};
    const KmPoint corner = {MAZE_SIDE - 1, MAZE_SIDE - 1};
    KmRouter *small = router(KM_KNIGHT, 8);
    KmRouter *middling = router(KM_KNIGHT, 300);
    KmRouter *large = router(KM_KNIGHT, 1000);
    KmRouter *rook = router(KM_ROOK, 1000);
    KmRouter *zebra = router(km_leaper(2, 3), 1000);
    KmRouter *maze;
    check(km_router_new_from_grid(KM_KNIGHT, grid, NULL, &maze));
    KmTour tour;

    TIME("distance", km_knight_distance(0, 63, distances));
    TIME("distances, a million", km_knight_distances(starts, targets, PAIRS, distances));
    TIME("route, 8x8", km_router_route(small, a1, h8, route, ROOM, &length));
    TIME("route, 1000x1000", km_router_route(large, near, far, route, ROOM, &length));
    TIME("route, rook", km_router_route(rook, near, far, route, ROOM, &length));
    TIME("route, zebra", km_router_route(zebra, near, far, route, ROOM, &length));
    TIME("route, maze", km_router_route(maze, a1, corner, route, ROOM, &length));
    TIME("count, 8x8", km_router_count_routes(small, a1, h8, digits, MOST_DIGITS, &length));
    TIME("count, 1000x1000", km_router_count_routes(large, near, far, digits, MOST_DIGITS, &length));
    TIME("map, 8x8", km_router_distance_map(small, a1, map, ROOM, &length));
    TIME("map, maze", km_router_distance_map(maze, a1, map, ROOM, &length));
    TIME("tour of 4", km_router_tour(small, stops, 4, 0, INFINITY, 1, &tour, route, ROOM, &length));
    TIME("tour of 24", km_router_tour(small, stops, stop_count, 0, INFINITY, 1, &tour, route, ROOM, &length));
    TIME("whole tour, 8x8", km_router_whole_tour(small, a1, 0, INFINITY, 1, &tour, route, ROOM, &length));
    TIME("whole tour, 300x300", km_router_whole_tour(middling, a1, 0, INFINITY, 1, &tour, route, ROOM, &length));
    TIME("legal moves of a FEN", examine(fen, 0));
    TIME("perft 2", examine(fen, 2));
    TIME("perft 5", examine(fen, 5));
    TIME("a game", read_games("game.pgn"));
    TIME("200 games", read_games("games.pgn"));
    return EXIT_SUCCESS;
}
