// knightmoves: attacks, routes, tours, legal moves, PGN and perft. MIT OR Apache-2.0.
//
// A function that can fail returns a KmStatus and gives its results through pointers; km_last_error()
// says what went wrong. A null pointer is an error, except for an array of no items. Any other must be
// valid for what its type and count say, texts end in a NUL, and what a call writes must not overlap
// what it reads. After a failure a new handle is null, and a batch has no answers to rely on.
//
// Buffers are the caller's. If one is too short, the status is KM_BUFFER_TOO_SMALL and the length
// is still set, so a first call with a capacity of 0 and a null buffer asks for the size.
//
// Squares of the 8x8 board count from a1 = 0 to h8 = 63, and bit n of a set is square n.
//
// Threads may share a handle as long as none changes it. An argument `threads` is from 1 to 1024, or 0
// for every core; the threads that a call starts have ended when it returns.

#ifndef KNIGHTMOVES_H
#define KNIGHTMOVES_H

// Made by cbindgen. To remake it: UPDATE_HEADER=1 cargo test -p knightmoves-ffi

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A flag of `km_position_from_fen` and of the readers of PGN: castle by the rules of Chess960, spelled as
// king takes rook.
#define KM_CHESS960 1

// No position has more legal moves.
#define KM_MAX_MOVES 708

// Room for any FEN or move as text, with its NUL.
#define KM_MAX_TEXT 104

// For both sides in `km_router_new`: the infinite board, with signed coordinates.
#define KM_INFINITE -1

// A flag of `km_router_new_in_position`: never land on a square that the other side attacks or defends.
#define KM_SAFE 1

// A bit of `KmPositionState.castling_rights`: `K` in a FEN.
#define KM_WHITE_KING_SIDE 1

// `Q`
#define KM_WHITE_QUEEN_SIDE 2

// `k`
#define KM_BLACK_KING_SIDE 4

// `q`
#define KM_BLACK_QUEEN_SIDE 8

// In place of a square, where there is none.
#define KM_NO_SQUARE 255

// A flag of `km_router_tour`: end on any of the squares.
#define KM_TOUR_OPEN 1

// A flag of `km_router_tour`: allow landing on the squares more than once.
#define KM_TOUR_REVISIT 2

// A game from `km_pgn_next`: its tags and its main line.
typedef struct KmGame KmGame;

// A source of games in PGN, in any encoding that keeps ASCII.
typedef struct KmPgn KmPgn;

// A valid position, with the moves that were played on it.
typedef struct KmPosition KmPosition;

// A piece and a board to ask questions about. Keep it: on a large board, later questions gain from earlier ones.
typedef struct KmRouter KmRouter;

// `KM_OK`, or why a call failed. Later releases may add reasons.
typedef int32_t KmStatus;

// Facts about a game.
typedef struct KmGameInfo {
  // The line that it starts in, from 1.
  uint64_t line;
  // The number of its tags.
  size_t tags;
  // The number of moves in its main line, each side's counted apart.
  size_t plies;
} KmGameInfo;

// A move as UCI has it: castling is e1g1, or king takes rook in Chess960.
typedef struct KmMove {
  // The square that the piece leaves.
  uint8_t from;
  // The square that it goes to.
  uint8_t to;
  // `KM_KNIGHT` to `KM_QUEEN`, or `KM_NO_PIECE`.
  uint8_t promotion;
} KmMove;

// One of the `KM_PAWN`... constants, or the result of `km_leaper`.
typedef uint64_t KmPiece;

// A square of a board of any size. a1 is {0, 0}.
typedef struct KmPoint {
  // Squares to the right of a1.
  int64_t file;
  // Squares above a1.
  int64_t rank;
} KmPoint;

// Puts up to `capacity` bytes of PGN in the buffer and returns their number: 0 at the end, or -1 if
// reading fails. It must return, with no exception or `longjmp`, and must not use its own reader.
typedef ptrdiff_t (*KmRead)(void *context, char *buffer, size_t capacity);

// The pieces of a position as sets of squares. White's knights are `white & knights`.
typedef struct KmBitboards {
  // The pawns of both sides.
  uint64_t pawns;
  // The knights of both sides.
  uint64_t knights;
  // The bishops of both sides.
  uint64_t bishops;
  // The rooks of both sides.
  uint64_t rooks;
  // The queens of both sides.
  uint64_t queens;
  // Both kings.
  uint64_t kings;
  // All of White's pieces.
  uint64_t white;
  // All of Black's pieces.
  uint64_t black;
} KmBitboards;

// Whether the game goes on: the first of the constants below that holds. The draws leave legal moves.
// Later releases may add reasons for a game to end.
typedef int32_t KmGameStatus;

// Facts about a position.
typedef struct KmPositionInfo {
  // The Zobrist hash.
  uint64_t hash;
  // The set of pieces that give check.
  uint64_t checkers;
  // Whether the game goes on.
  KmGameStatus status;
  // Whose turn it is.
  bool white_to_move;
} KmPositionInfo;

// What a FEN holds beside the pieces.
typedef struct KmPositionState {
  // The half moves since the last capture or move of a pawn.
  uint32_t halfmove_clock;
  // It starts at 1, and grows after each move of Black.
  uint32_t fullmove_number;
  // The bits `KM_WHITE_KING_SIDE` to `KM_BLACK_QUEEN_SIDE`.
  uint8_t castling_rights;
  // Where a legal capture en passant lands, or `KM_NO_SQUARE`.
  uint8_t en_passant;
  // Whose turn it is.
  bool white_to_move;
} KmPositionState;

// A question with its own piece and blockers, for `km_distances`.
typedef struct KmQuery {
  // What moves.
  KmPiece piece;
  // The squares that it may land on and slide through.
  uint64_t free_squares;
  // The first square.
  uint8_t from;
  // The last square.
  uint8_t to;
} KmQuery;

// What is known of a tour.
typedef struct KmTour {
  // The moves of the best tour found, or -1 for none.
  int64_t moves;
  // No tour has fewer moves. It equals `moves` where `optimal` is set.
  int64_t lower_bound;
  // Whether it is proved that no tour is shorter, or that there is none.
  bool optimal;
} KmTour;

// The side to move is in check and has no move.
#define KM_CHECKMATE 1

// The side to move is not in check and has no move.
#define KM_STALEMATE 2

// Bare kings, a lone knight, or only bishops, all on one colour.
#define KM_INSUFFICIENT_MATERIAL 3

// The position has stood three times.
#define KM_THREEFOLD_REPETITION 4

// Fifty moves a side with no capture and no pawn move.
#define KM_FIFTY_MOVES 5

// None of the others.
#define KM_ONGOING 0

// No piece: no promotion in a move, and in `km_router_new_in_position` whatever the position has.
#define KM_NO_PIECE 0

// White's pawn.
#define KM_PAWN 1

// The knight.
#define KM_KNIGHT 2

// The bishop.
#define KM_BISHOP 3

// The rook.
#define KM_ROOK 4

// The queen.
#define KM_QUEEN 5

// The king.
#define KM_KING 6

// Black's pawn.
#define KM_BLACK_PAWN 7

// Xiangqi's horse: a knight that cannot leap when the square beside it, in the longer direction, is blocked.
#define KM_HORSE 8

// The call succeeded. "No route" is a success.
#define KM_OK 0

// A pointer is null.
#define KM_NULL_POINTER 1

// A square is off the board, or a game has no such tag or ply.
#define KM_OUT_OF_RANGE 2

// A buffer is too short. The length that it needs has been set.
#define KM_BUFFER_TOO_SMALL 3

// An unknown piece or flag, an empty board or tour, a blocked start, or a combination not offered.
#define KM_INVALID_ARGUMENT 4

// A FEN is malformed, or not a valid position.
#define KM_INVALID_POSITION 5

// The text is not a move.
#define KM_INVALID_MOVE 6

// No legal move fits.
#define KM_ILLEGAL_MOVE 7

// Several legal moves fit.
#define KM_AMBIGUOUS_MOVE 8

// The question or its answer is past a limit.
#define KM_LIMIT 9

// The system refused memory or threads.
#define KM_OUT_OF_RESOURCES 10

// A bug in the library, stopped at its boundary.
#define KM_INTERNAL_ERROR 11

// A file cannot be opened, or reading failed.
#define KM_IO_ERROR 12

// A game has a malformed tag, comment or variation, or is of an unknown variant.
#define KM_INVALID_PGN 13

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Frees a game. Null is ignored.
void km_game_free(struct KmGame *game);

// `KM_OK` if the whole game was read, with `line` set to 0. Otherwise it fails with the first fault, and
// sets `line` to that of the fault: `KM_INVALID_MOVE`, `KM_ILLEGAL_MOVE` or `KM_AMBIGUOUS_MOVE` for a
// move, `KM_INVALID_POSITION` for the FEN tag, and `KM_INVALID_PGN` for anything else.
KmStatus km_game_check(const struct KmGame *game,
                       uint64_t *line);

// Where the game starts, and how many tags and moves it has.
KmStatus km_game_info(const struct KmGame *game, struct KmGameInfo *info);

// The name of a tag, counted from 0 in the order written; `KM_OUT_OF_RANGE` past the last. The length
// counts the NUL.
KmStatus km_game_tag_name(const struct KmGame *game,
                          size_t index,
                          char *name,
                          size_t capacity,
                          size_t *length);

// The value of the last tag with just this name, in the input's encoding and with its escapes read. The length
// counts the NUL. With no such tag the length is 0, and a buffer with any room holds an empty text.
KmStatus km_game_tag(const struct KmGame *game,
                     const char *name,
                     char *value,
                     size_t capacity,
                     size_t *length);

// The result that ends the moves: "1-0", "0-1", "1/2-1/2" or "*". The length is as in `km_game_tag`.
KmStatus km_game_result(const struct KmGame *game,
                        char *result,
                        size_t capacity,
                        size_t *length);

// The moves of the main line. Each is for `km_position_push`, except that a null move (`--`) has `from`
// equal to `to` and is for `km_position_pass`.
KmStatus km_game_moves(const struct KmGame *game,
                       struct KmMove *moves,
                       size_t capacity,
                       size_t *length);

// Makes the position after so many moves of the main line, with those to take back; 0 gives the start.
// More than the game has is `KM_OUT_OF_RANGE`. Free it with `km_position_free`.
KmStatus km_game_position(const struct KmGame *game,
                          size_t plies,
                          struct KmPosition **position);

// Makes a router for a board drawn in UTF-8, top rank first. `walls` has the characters that are blocked, and any
// other is free. If it is null, `#` is blocked, `.` and letters are free, and `X` and `x` are refused.
KmStatus km_router_new_from_grid(KmPiece piece,
                                 const char *grid,
                                 const char *walls,
                                 struct KmRouter **router);

// The files and ranks of a router's board, or `KM_INFINITE` for both.
KmStatus km_router_size(const struct KmRouter *router, int64_t *files, int64_t *ranks);

// The squares that have a letter, or another sign of ASCII, in the router's grid. It is an error if there is none.
KmStatus km_router_marked(const struct KmRouter *router,
                          char letter,
                          struct KmPoint *squares,
                          size_t capacity,
                          size_t *length);

// The square of `from` and the square of `to` that the fewest moves join. The length is 2, or 0 for no route.
KmStatus km_router_nearest(const struct KmRouter *router,
                           const struct KmPoint *from,
                           size_t from_count,
                           const struct KmPoint *to,
                           size_t to_count,
                           struct KmPoint *ends,
                           size_t capacity,
                           size_t *length);

// Makes a reader of a copy of `length` bytes, which need not end in a NUL. The flag `KM_CHESS960` is for
// games with no tag to say so. Free it with `km_pgn_free`.
KmStatus km_pgn_from_buffer(const char *buffer,
                            size_t length,
                            uint32_t flags,
                            struct KmPgn **reader);

// Like `km_pgn_from_buffer` for a file, which is read as games are asked for and is not decompressed.
// Outside Unix the path is UTF-8.
KmStatus km_pgn_from_path(const char *path,
                          uint32_t flags,
                          struct KmPgn **reader);

// Like `km_pgn_from_buffer` for any stream, such as a pipe or a decompressor. Only `km_pgn_next` calls
// `read`, on its own thread, and passes on `context`, which may be null.
KmStatus km_pgn_from_callback(KmRead read,
                              void *context,
                              uint32_t flags,
                              struct KmPgn **reader);

// Frees a reader, and closes the file that it opened. Its games stay valid. Null is ignored.
void km_pgn_free(struct KmPgn *reader);

// Reads the next game, or gives null at the end. Free it with `km_game_free`.
//
// A game with a fault is given too, with its tags and its moves up to the fault: ask `km_game_check`.
// A game of more than 16 MiB is `KM_LIMIT`, and the next call goes on after it. No game follows
// `KM_IO_ERROR`.
KmStatus km_pgn_next(struct KmPgn *reader,
                     struct KmGame **game);

// The piece on a square as `km_attacks` takes it, so that Black's pawn is `KM_BLACK_PAWN`, and whether it
// is White's. An empty square gives `KM_NO_PIECE` and false.
KmStatus km_position_piece_at(const struct KmPosition *position,
                              uint8_t at,
                              KmPiece *piece,
                              bool *is_white);

// The squares of each kind of piece and of each side.
KmStatus km_position_bitboards(const struct KmPosition *position, struct KmBitboards *bitboards);

// Makes the start position. Free it with `km_position_free`.
KmStatus km_position_new(struct KmPosition **position);

// Makes a position from a FEN, X-FEN or Shredder-FEN. Free it with `km_position_free`.
KmStatus km_position_from_fen(const char *fen, uint32_t flags, struct KmPosition **position);

// Makes a copy, with the moves that were played. Free it with `km_position_free`.
KmStatus km_position_clone(const struct KmPosition *position, struct KmPosition **copy);

// Frees a position. Null is ignored.
void km_position_free(struct KmPosition *position);

// The FEN. The length counts the NUL.
KmStatus km_position_fen(const struct KmPosition *position,
                         char *fen,
                         size_t capacity,
                         size_t *length);

// The hash, the checks, the status and the side to move.
KmStatus km_position_info(const struct KmPosition *position, struct KmPositionInfo *info);

// Every legal move.
KmStatus km_position_legal_moves(const struct KmPosition *position,
                                 struct KmMove *moves,
                                 size_t capacity,
                                 size_t *length);

// Reads a legal move in SAN or UCI.
KmStatus km_position_parse_move(const struct KmPosition *position,
                                const char *san_or_uci,
                                struct KmMove *found);

// A legal move as SAN. The length counts the NUL.
KmStatus km_position_san(const struct KmPosition *position,
                         struct KmMove legal_move,
                         char *san,
                         size_t capacity,
                         size_t *length);

// A legal move as UCI. The length counts the NUL.
KmStatus km_position_uci(const struct KmPosition *position,
                         struct KmMove legal_move,
                         char *uci,
                         size_t capacity,
                         size_t *length);

// Plays a move. If it is not legal, the position stays as it was.
KmStatus km_position_push(struct KmPosition *position, struct KmMove next);

// Plays the null move, which only passes the turn; `KM_ILLEGAL_MOVE` in check.
KmStatus km_position_pass(struct KmPosition *position);

// Takes back the last move; `KM_ILLEGAL_MOVE` if none was played.
KmStatus km_position_pop(struct KmPosition *position);

// The number of sequences of `depth` legal moves. `hash_mb` is 0 for no transposition table.
// A count past 64 bits is `KM_LIMIT`.
KmStatus km_position_perft(const struct KmPosition *position,
                           uint32_t depth,
                           uint32_t threads,
                           size_t hash_mb,
                           uint64_t *nodes);

// Makes a router for a piece on a board with `count` blocked squares. A pawn needs a board of
// at most 8x8. Free it with `km_router_free`.
KmStatus km_router_new(KmPiece piece,
                       int64_t files,
                       int64_t ranks,
                       const struct KmPoint *blocked,
                       size_t count,
                       struct KmRouter **router);

// Makes a router for a position, whose first field will do. The piece on a route's first square moves,
// and may take with its last move. `piece` is what to put there if that is empty, or `KM_NO_PIECE`.
// What is put there is the side to move's, so the two constants for pawns mean the same here.
KmStatus km_router_new_in_position(KmPiece piece,
                                   const char *fen,
                                   uint32_t flags,
                                   struct KmRouter **router);

// Frees a router. Null is ignored.
void km_router_free(struct KmRouter *router);

// The fewest moves, or -1 for no route.
KmStatus km_router_distance(const struct KmRouter *router,
                            struct KmPoint from,
                            struct KmPoint to,
                            int64_t *moves);

// `km_router_distance` for each of `count` pairs. Searches of a large board run on `threads`, and pairs
// that share an end share a search.
KmStatus km_router_distances(const struct KmRouter *router,
                             const struct KmPoint *from,
                             const struct KmPoint *to,
                             size_t count,
                             uint32_t threads,
                             int64_t *moves);

// The fewest moves to every square of a board of up to 2^30, or -1 for no route. They go rank by rank from
// a1, so a square's is `moves[rank * files + file]`. Asking for the length costs no search.
KmStatus km_router_distance_map(const struct KmRouter *router,
                                struct KmPoint from,
                                int32_t *moves,
                                size_t capacity,
                                size_t *length);

// `km_router_distance_map` from the nearest of `count` squares.
KmStatus km_router_distance_map_from_any(const struct KmRouter *router,
                                         const struct KmPoint *from,
                                         size_t count,
                                         int32_t *moves,
                                         size_t capacity,
                                         size_t *length);

// One shortest route with both its ends. Its length is the moves plus one, or 0 for no route.
KmStatus km_router_route(const struct KmRouter *router,
                         struct KmPoint from,
                         struct KmPoint to,
                         struct KmPoint *route,
                         size_t capacity,
                         size_t *length);

// The number of shortest routes in decimal, since it can be of any size. The length counts the NUL.
KmStatus km_router_count_routes(const struct KmRouter *router,
                                struct KmPoint from,
                                struct KmPoint to,
                                char *digits,
                                size_t capacity,
                                size_t *length);

// The Zobrist hash.
KmStatus km_position_hash(const struct KmPosition *position, uint64_t *hash);

// The key under which a Polyglot opening book has the position.
KmStatus km_position_polyglot_key(const struct KmPosition *position, uint64_t *key);

// Whether the side to move is in check.
KmStatus km_position_is_check(const struct KmPosition *position, bool *is_check);

// The clocks, the castling rights, the en passant square and the side to move.
KmStatus km_position_state(const struct KmPosition *position, struct KmPositionState *state);

// Whether a legal move takes a piece, en passant included.
KmStatus km_position_is_capture(const struct KmPosition *position,
                                struct KmMove legal_move,
                                bool *is_capture);

// The legal moves that take a piece, en passant included.
KmStatus km_position_legal_captures(const struct KmPosition *position,
                                    struct KmMove *moves,
                                    size_t capacity,
                                    size_t *length);

// Plays a move that was just listed for this position, without checking it. After any other move, answers about
// the position mean nothing until `km_position_pop` takes it back. Memory stays safe.
KmStatus km_position_push_unchecked(struct KmPosition *position,
                                    struct KmMove legal_move);

// The piece that leaps `m` squares one way and `n` the other. The camel is `km_leaper(1, 3)`.
// Every function refuses the result if both sides are 0, or one is 2^31 or more.
KmPiece km_leaper(uint32_t m, uint32_t n);

// Every square that a piece attacks from any square of the set `from`. A slider stops at the first
// `occupied` square, and attacks it.
KmStatus km_attacks(KmPiece piece, uint64_t from, uint64_t occupied, uint64_t *attacks);

// The fewest knight moves between two squares of the empty 8x8 board.
KmStatus km_knight_distance(uint8_t from, uint8_t to, uint8_t *moves);

// `km_knight_distance` for each of `count` pairs.
KmStatus km_knight_distances(const uint8_t *from, const uint8_t *to, size_t count, uint8_t *moves);

// The fewest moves for each of `count` queries, or -1 for no route; several at a time in vector lanes.
KmStatus km_distances(const struct KmQuery *queries,
                      size_t count,
                      int8_t *moves);

// The cause of this thread's last failure, valid until its next; empty if there has been none.
const char *km_last_error(void);

// The library's version, such as "0.1.0".
const char *km_version(void);

// A shortest closed route that starts on the first of up to 64 squares and lands on each exactly once;
// the flags change that. In a position it takes nothing. `seconds` is a time limit, or `INFINITY` for none.
// Searches of a large board run on `threads`. The route has every landing, and a length of 0 if no tour was found.
//
// With `KM_BUFFER_TOO_SMALL`, `tour` is set too. Each call searches anew, and under a time limit the next
// may find a longer tour, so give ample room at once: no route has more than 1000001 landings.
KmStatus km_router_tour(const struct KmRouter *router,
                        const struct KmPoint *squares,
                        size_t count,
                        uint32_t flags,
                        double seconds,
                        uint32_t threads,
                        struct KmTour *tour,
                        struct KmPoint *route,
                        size_t capacity,
                        size_t *length);

// `km_router_tour` for every free square, from `start`. A knight's tour of an empty board of up to 10^6 squares
// is built at once, or proved not to exist. Other pieces and boards may have up to 64 free squares.
KmStatus km_router_whole_tour(const struct KmRouter *router,
                              struct KmPoint start,
                              uint32_t flags,
                              double seconds,
                              uint32_t threads,
                              struct KmTour *tour,
                              struct KmPoint *route,
                              size_t capacity,
                              size_t *length);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* KNIGHTMOVES_H */
