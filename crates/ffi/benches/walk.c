// The C half of benches/walk.rs: plays and takes back every move to a depth, and prints the moves and the seconds.

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "knightmoves.h"

static unsigned long walk(KmPosition *position, int depth) {
    KmMove moves[KM_MAX_MOVES];
    size_t length;
    km_position_legal_moves(position, moves, KM_MAX_MOVES, &length);
    unsigned long played = length;
    for (size_t i = 0; i < length; i++) {
        km_position_push_unchecked(position, moves[i]);
        if (depth > 1) played += walk(position, depth - 1);
        km_position_pop(position);
    }
    return played;
}

int main(int count, char **arguments) {
    KmPosition *position;
    if (count != 3 || km_position_from_fen(arguments[1], 0, &position) != KM_OK) return EXIT_FAILURE;
    clock_t start = clock();
    unsigned long played = walk(position, atoi(arguments[2]));
    printf("%lu %f\n", played, (double)(clock() - start) / CLOCKS_PER_SEC);
    km_position_free(position);
    return EXIT_SUCCESS;
}
