// A tour of the library that checks its own results. It is both C99 and C++.
//
//   cargo build --release -p knightmoves-ffi
//   cc -Icrates/ffi/include crates/ffi/examples/example.c target/release/libknightmoves.a -lpthread -ldl -lm

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "knightmoves.h"

#define CHECK(condition)                                                                        \
    do {                                                                                        \
        if (!(condition)) {                                                                     \
            fprintf(stderr, "line %d: %s (%s)\n", __LINE__, #condition, km_last_error());       \
            exit(1);                                                                            \
        }                                                                                       \
    } while (0)
#define OK(call) CHECK((call) == KM_OK)

enum { A1 = 0, C2 = 10, E2 = 12, B3 = 17, E4 = 28, H8 = 63 };

static uint64_t bit(int square) { return (uint64_t)1 << square; }

static void small_boards(void) {
    uint64_t attacks;
    OK(km_attacks(KM_KNIGHT, bit(A1), 0, &attacks));
    CHECK(attacks == (bit(B3) | bit(C2)));
    OK(km_attacks(km_leaper(7, 7), bit(A1), 0, &attacks));
    CHECK(attacks == bit(H8));
    OK(km_attacks(km_leaper(1, 258), bit(A1), 0, &attacks));
    CHECK(attacks == 0);

    uint8_t from[] = {E2, A1}, to[] = {E4, H8}, moves[2];
    OK(km_knight_distances(from, to, 2, moves));
    CHECK(moves[0] == 2 && moves[1] == 6);

    // Each query has its own piece and blockers.
    KmQuery queries[20];
    int8_t answers[20];
    for (int i = 0; i < 20; i++) {
        KmQuery query = {(KmPiece)(i % 2 ? KM_ROOK : KM_KNIGHT), ~(bit(B3) | bit(C2)), A1, H8};
        queries[i] = query;
    }
    OK(km_distances(queries, 20, answers));
    CHECK(answers[18] == -1 && answers[19] == 2);

    CHECK(km_knight_distance(64, A1, moves) == KM_OUT_OF_RANGE);
    CHECK(km_knight_distance(A1, A1, NULL) == KM_NULL_POINTER);
    CHECK(km_attacks(99, 0, 0, &attacks) == KM_INVALID_ARGUMENT);
    CHECK(km_attacks(km_leaper(1, UINT32_MAX), 0, 0, &attacks) == KM_INVALID_ARGUMENT);
    queries[7].to = 64;
    CHECK(km_distances(queries, 20, answers) == KM_OUT_OF_RANGE && strstr(km_last_error(), "item 7"));
    OK(km_distances(NULL, 0, NULL));
}

static void routes_and_tours(void) {
    KmRouter *router;
    KmPoint corner = {0, 0}, far = {85, 85}, outside = {86, 0};
    int64_t moves;
    OK(km_router_new(KM_KNIGHT, 86, 86, NULL, 0, &router));
    OK(km_router_distances(router, &corner, &far, 1, 0, &moves));
    CHECK(moves == 58);
    CHECK(km_router_distance(router, corner, outside, &moves) == KM_OUT_OF_RANGE);

    // Ask for the length first, then for the route.
    size_t length;
    CHECK(km_router_route(router, corner, far, NULL, 0, &length) == KM_BUFFER_TOO_SMALL);
    KmPoint *route = (KmPoint *)malloc(length * sizeof(KmPoint));
    OK(km_router_route(router, corner, far, route, length, &length));
    CHECK(length == 59 && route[58].file == 85);

    char digits[32];
    OK(km_router_count_routes(router, corner, far, digits, sizeof digits, &length));
    CHECK(strcmp(digits, "42262219681415275696") == 0);

    KmPoint stops[] = {{0, 0}, {7, 7}, {3, 3}};
    KmTour tour;
    OK(km_router_tour(router, stops, 3, KM_TOUR_OPEN, INFINITY, 1, &tour, route, 59, &length));
    CHECK(tour.moves == 6 && tour.optimal && length == 7);
    CHECK(km_router_tour(router, stops, 3, 0, -1, 1, &tour, route, 59, &length) == KM_INVALID_ARGUMENT);
    CHECK(km_router_tour(router, NULL, 0, 0, 1, 1, &tour, route, 59, &length) == KM_INVALID_ARGUMENT);
    free(route);
    km_router_free(router);

    KmPoint walls[] = {{1, 2}, {2, 1}};
    OK(km_router_new(KM_KNIGHT, 100, 100, walls, 2, &router));
    OK(km_router_distance(router, corner, far, &moves));
    CHECK(moves == -1);
    int64_t several[3];
    KmPoint ends[] = {{3, 3}, {9, 8}, {4, 5}};
    OK(km_router_distances(router, stops, ends, 3, 2, several));
    CHECK(several[0] == -1 && several[1] == 1 && several[2] == 1);
    km_router_free(router);

    // A failure leaves a null handle.
    CHECK(km_router_new(KM_KNIGHT, 0, 8, NULL, 0, &router) == KM_INVALID_ARGUMENT && router == NULL);
    CHECK(km_router_new(KM_NO_PIECE, 8, 8, NULL, 0, &router) == KM_INVALID_ARGUMENT);
    CHECK(km_router_new(KM_ROOK, KM_INFINITE, KM_INFINITE, NULL, 0, &router) == KM_INVALID_ARGUMENT);

    KmPoint h8 = {7, 7}, f8 = {5, 7};
    OK(km_router_new_in_position(KM_KNIGHT, "8/8/8/3q4/8/8/8/8", KM_SAFE, &router));
    OK(km_router_distance(router, h8, f8, &moves));
    CHECK(moves == 2);
    km_router_free(router);
}

static void chess(void) {
    KmPosition *position, *copy;
    KmMove moves[KM_MAX_MOVES], next;
    char text[KM_MAX_TEXT];
    size_t length;
    uint64_t nodes;
    OK(km_position_new(&position));
    OK(km_position_legal_moves(position, moves, KM_MAX_MOVES, &length));
    CHECK(length == 20);
    CHECK(km_position_legal_moves(position, moves, 19, &length) == KM_BUFFER_TOO_SMALL);
    OK(km_position_perft(position, 4, 1, 1, &nodes));
    CHECK(nodes == 197281);
    OK(km_position_perft(position, 4, 2, 0, &nodes));
    CHECK(nodes == 197281);

    const char *game[] = {"f3", "e7e5", "g4", "d8h4"};
    for (int i = 0; i < 4; i++) {
        OK(km_position_parse_move(position, game[i], &next));
        OK(km_position_san(position, next, text, sizeof text, &length));
        OK(km_position_push(position, next));
    }
    KmPositionInfo info;
    OK(km_position_info(position, &info));
    CHECK(strcmp(text, "Qh4#") == 0 && info.status == KM_CHECKMATE && info.white_to_move);
    CHECK(km_position_push(position, next) == KM_ILLEGAL_MOVE);

    OK(km_position_clone(position, &copy));
    OK(km_position_pop(copy));
    OK(km_position_uci(copy, next, text, sizeof text, &length));
    CHECK(strcmp(text, "d8h4") == 0);
    OK(km_position_fen(copy, text, sizeof text, &length));
    CHECK(strcmp(text, "rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2") == 0);
    km_position_free(copy);
    km_position_free(position);

    CHECK(km_position_from_fen("8/8/8/8/8/8/8/8", 0, &position) == KM_INVALID_POSITION);
    CHECK(strstr(km_last_error(), "king") != NULL);
    CHECK(km_position_from_fen(NULL, 0, &position) == KM_NULL_POINTER);
}

int main(void) {
    small_boards();
    routes_and_tours();
    chess();
    printf("knightmoves %s: all checks passed\n", km_version());
    return 0;
}
