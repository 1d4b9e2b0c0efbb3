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

enum { A1 = 0, C2 = 10, E2 = 12, B3 = 17, E4 = 28, E7 = 52, D8 = 59, H8 = 63 };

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

static void mazes(void) {
    KmRouter *router;
    KmPoint start, exits[2], ends[2], route[101];
    size_t length;
    int64_t files, ranks, moves;
    OK(km_router_new_from_grid(KM_ROOK, "S.X......E\n..X.......\n.........E\n", "X", &router));
    OK(km_router_size(router, &files, &ranks));
    CHECK(files == 10 && ranks == 3);
    OK(km_router_marked(router, 'S', &start, 1, &length));
    OK(km_router_marked(router, 'E', exits, 2, &length));
    OK(km_router_nearest(router, &start, 1, exits, 2, ends, 2, &length));
    OK(km_router_distance(router, ends[0], ends[1], &moves));
    CHECK(length == 2 && ends[1].rank == 0 && moves == 2);
    CHECK(km_router_marked(router, 'Z', exits, 2, &length) == KM_INVALID_ARGUMENT);
    int32_t map[30];
    OK(km_router_distance_map_from_any(router, exits, 2, map, 30, &length));
    CHECK(map[0] == 1 && map[20] == 2);
    km_router_free(router);
    CHECK(km_router_new_from_grid(KM_HORSE, "..\n.\n", NULL, &router) == KM_INVALID_ARGUMENT);

    KmTour tour;
    OK(km_router_new(KM_HORSE, 10, 10, NULL, 0, &router));
    OK(km_router_whole_tour(router, start, 0, INFINITY, 1, &tour, route, 101, &length));
    CHECK(tour.moves == 100 && length == 101 && route[100].rank == start.rank);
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

// What a search asks at each node.
static void search(void) {
    KmPosition *position;
    KmMove moves[KM_MAX_MOVES];
    KmPositionState state;
    KmPositionInfo info;
    size_t length;
    uint64_t hash;
    bool is_so;
    OK(km_position_new(&position));
    OK(km_position_polyglot_key(position, &hash));
    CHECK(hash == 0x463b96181691fc9c);
    km_position_free(position);

    OK(km_position_from_fen("r7/2k5/8/3pP3/8/8/8/4K2R w K d6 0 30", 0, &position));
    OK(km_position_state(position, &state));
    CHECK(state.castling_rights == KM_WHITE_KING_SIDE && state.fullmove_number == 30);
    OK(km_position_legal_captures(position, moves, KM_MAX_MOVES, &length));
    CHECK(length == 1 && moves[0].to == state.en_passant);
    OK(km_position_is_capture(position, moves[0], &is_so));
    CHECK(is_so);

    OK(km_position_push_unchecked(position, moves[0]));
    OK(km_position_is_check(position, &is_so));
    OK(km_position_state(position, &state));
    CHECK(is_so && state.en_passant == KM_NO_SQUARE && !state.white_to_move);
    OK(km_position_hash(position, &hash));
    OK(km_position_info(position, &info));
    CHECK(hash == info.hash);
    km_position_free(position);
}

static void distance_maps(void) {
    KmRouter *router;
    KmPoint corner = {0, 0}, wall = {2, 1}, outside = {0, 9};
    int32_t map[12 * 9];
    size_t length;
    OK(km_router_new(KM_KNIGHT, 12, 9, &wall, 1, &router));
    CHECK(km_router_distance_map(router, corner, NULL, 0, &length) == KM_BUFFER_TOO_SMALL && length == 108);
    OK(km_router_distance_map(router, corner, map, length, &length));
    CHECK(map[0] == 0 && map[2 * 12 + 1] == 1 && map[1 * 12 + 2] == -1);
    for (int i = 0; i < 108; i++) {
        KmPoint to = {i % 12, i / 12};
        int64_t moves;
        OK(km_router_distance(router, corner, to, &moves));
        CHECK(map[i] == moves);
    }
    CHECK(km_router_distance_map(router, outside, NULL, 0, &length) == KM_OUT_OF_RANGE);
    CHECK(km_router_distance_map(router, wall, NULL, 0, &length) == KM_INVALID_ARGUMENT);
    km_router_free(router);

    OK(km_router_new(KM_KNIGHT, KM_INFINITE, KM_INFINITE, NULL, 0, &router));
    CHECK(km_router_distance_map(router, corner, NULL, 0, &length) == KM_INVALID_ARGUMENT);
    km_router_free(router);
    OK(km_router_new(KM_KNIGHT, 32768, 32769, NULL, 0, &router));
    CHECK(km_router_distance_map(router, corner, NULL, 0, &length) == KM_LIMIT);
    km_router_free(router);
}

static void pieces(void) {
    KmPosition *position;
    KmPiece piece;
    bool is_white;
    OK(km_position_new(&position));
    OK(km_position_piece_at(position, E2, &piece, &is_white));
    CHECK(piece == KM_PAWN && is_white);
    OK(km_position_piece_at(position, E7, &piece, &is_white));
    CHECK(piece == KM_BLACK_PAWN && !is_white);
    OK(km_position_piece_at(position, D8, &piece, &is_white));
    CHECK(piece == KM_QUEEN && !is_white);
    OK(km_position_piece_at(position, E4, &piece, &is_white));
    CHECK(piece == KM_NO_PIECE);
    CHECK(km_position_piece_at(position, 64, &piece, &is_white) == KM_OUT_OF_RANGE);

    KmBitboards sets;
    OK(km_position_bitboards(position, &sets));
    CHECK(sets.white == 0xffff && (sets.white & sets.knights) == 0x42 && (sets.black & sets.queens) == bit(D8));
    km_position_free(position);
}

static const char PGN[] =
    "[White \"North\"]\n[Black \"\\\"South\\\"\"]\n\n1. f3 e5 2. g4 {oops} (2. e4) Qh4# 0-1\n\n"
    "[White \"East\"]\n\n1. e4 e5\n2. Ke3 *\n\n"
    "[FEN \"4k3/8/8/8/8/8/8/4K2R w K - 0 1\"]\n\n1. O-O -- 2. Rf7\n";

// The three games of PGN, whichever way the reader gets them.
static void read_games(KmPgn *reader) {
    KmGame *game;
    KmGameInfo info;
    KmPosition *position;
    KmMove moves[4];
    char text[KM_MAX_TEXT];
    size_t length;
    uint64_t line;

    OK(km_pgn_next(reader, &game));
    OK(km_game_check(game, &line));
    OK(km_game_info(game, &info));
    CHECK(line == 0 && info.line == 1 && info.tags == 2 && info.plies == 4);
    OK(km_game_tag_name(game, 1, text, sizeof text, &length));
    CHECK(strcmp(text, "Black") == 0);
    OK(km_game_tag(game, "Black", text, sizeof text, &length));
    CHECK(strcmp(text, "\"South\"") == 0 && length == 8);
    OK(km_game_tag(game, "Event", text, sizeof text, &length));
    CHECK(text[0] == '\0' && length == 0);
    OK(km_game_result(game, text, sizeof text, &length));
    CHECK(strcmp(text, "0-1") == 0);
    KmPositionInfo end;
    OK(km_game_position(game, info.plies, &position));
    OK(km_position_info(position, &end));
    CHECK(end.status == KM_CHECKMATE);
    km_position_free(position);
    CHECK(km_game_tag_name(game, 2, text, sizeof text, &length) == KM_OUT_OF_RANGE);
    CHECK(km_game_position(game, 5, &position) == KM_OUT_OF_RANGE && position == NULL);
    km_game_free(game);

    // A game with a fault keeps what came before it.
    OK(km_pgn_next(reader, &game));
    CHECK(km_game_check(game, &line) == KM_ILLEGAL_MOVE && line == 9 && strstr(km_last_error(), "Ke3"));
    OK(km_game_moves(game, moves, 4, &length));
    CHECK(length == 2 && moves[0].from == E2 && moves[0].to == E4);
    km_game_free(game);

    // Replay a game from its own start.
    OK(km_pgn_next(reader, &game));
    OK(km_game_position(game, 0, &position));
    OK(km_game_moves(game, moves, 4, &length));
    for (size_t i = 0; i < length; i++) {
        OK(moves[i].from == moves[i].to ? km_position_pass(position) : km_position_push(position, moves[i]));
    }
    OK(km_position_fen(position, text, sizeof text, &length));
    CHECK(strcmp(text, "4k3/5R2/8/8/8/8/8/6K1 b - - 3 2") == 0);
    km_position_free(position);
    km_game_free(game);

    OK(km_pgn_next(reader, &game));
    CHECK(game == NULL);
    km_pgn_free(reader);
}

static ptrdiff_t read_stream(void *stream, char *buffer, size_t capacity) {
    size_t length = fread(buffer, 1, capacity, (FILE *)stream);
    return ferror((FILE *)stream) ? -1 : (ptrdiff_t)length;
}

static void games(void) {
    KmPgn *reader;
    OK(km_pgn_from_buffer(PGN, strlen(PGN), 0, &reader));
    read_games(reader);

    FILE *stream = tmpfile();
    CHECK(stream != NULL && fputs(PGN, stream) >= 0);
    rewind(stream);
    OK(km_pgn_from_callback(read_stream, stream, 0, &reader));
    read_games(reader);
    fclose(stream);

    CHECK(km_pgn_from_path("no/such/file.pgn", 0, &reader) == KM_IO_ERROR && reader == NULL);
    CHECK(km_pgn_from_callback(NULL, NULL, 0, &reader) == KM_NULL_POINTER);
    CHECK(km_pgn_from_buffer(NULL, 0, 2, &reader) == KM_INVALID_ARGUMENT);
}

int main(void) {
    small_boards();
    routes_and_tours();
    distance_maps();
    mazes();
    chess();
    search();
    pieces();
    games();
    printf("knightmoves %s: all checks passed\n", km_version());
    return 0;
}
