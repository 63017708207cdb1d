/* The baseline for the fifteen puzzle: plain IDA* with an incremental Manhattan distance, which
 * never undoes its last move.
 *
 * Reads boards of 16 numbers, with 0 for the gap, which belongs at the top left. Prints each
 * board's fewest moves and the nodes generated. */

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 4, CELLS = SIDE * SIDE };

static int board[CELLS];
static int distance[CELLS][CELLS]; /* by tile and cell */
static int neighbours[CELLS][4], neighbour_count[CELLS];
static int bound, next_bound;
static long long generated;

static void prepare(void) {
    for (int a = 0; a < CELLS; a++)
        for (int b = 0; b < CELLS; b++) {
            int steps = abs(a / SIDE - b / SIDE) + abs(a % SIDE - b % SIDE);
            distance[a][b] = a == 0 ? 0 : steps;
            if (steps == 1) neighbours[a][neighbour_count[a]++] = b;
        }
}

static int search(int gap, int former_gap, int cost, int estimate) {
    if (estimate == 0) return 1;
    for (int i = 0; i < neighbour_count[gap]; i++) {
        int from = neighbours[gap][i];
        if (from == former_gap) continue;
        generated++;
        int tile = board[from];
        int next = estimate - distance[tile][from] + distance[tile][gap];
        int total = cost + 1 + next;
        if (total > bound) {
            if (total < next_bound) next_bound = total;
            continue;
        }
        board[gap] = tile;
        if (search(from, gap, cost + 1, next)) return 1;
        board[from] = tile;
    }
    return 0;
}

int main(void) {
    prepare();
    for (;;) {
        int gap = 0, estimate = 0;
        for (int cell = 0; cell < CELLS; cell++) {
            if (scanf("%d", &board[cell]) != 1) return 0;
            if (board[cell] < 0 || board[cell] >= CELLS) return 1;
            if (board[cell] == 0) gap = cell;
            estimate += distance[board[cell]][cell];
        }
        generated = 0;
        for (bound = estimate;; bound = next_bound) {
            next_bound = INT_MAX;
            if (search(gap, -1, 0, estimate)) break;
        }
        printf("%d %lld\n", bound, generated);
    }
}
