/* One player's pass of discounted CFR+ over a tree. cfr.py builds the tree and calls this.
 *
 * A reach is the chance of holding each hand and playing it to a node. The values of a player's
 * hands are dollars weighted by the opponent's reach. Both are [rows][hands], where a row is one
 * combination of the draws made so far, the latest varying slowest.
 *
 * The compiler is given COUNTS, BUCKETS and GRADES.
 */

#include <string.h>

#define ROOM (COUNTS * COUNTS * (BUCKETS > GRADES ? BUCKETS : GRADES))
#define TINY 1e-30f
#define EACH(i, n) for (int i = 0; i < (n); i++)

enum { BET, DRAW, FOLDED, SHOWDOWN };

typedef struct Node {
    int kind, player, drawn, paid, moves;
    struct Node **children;
    float *regret; /* [move][rows][hands] */
    float *played; /* the same: past strategies weighted by reach, or NULL if not wanted */
} Node;

typedef struct {
    int me;
    float discount, weight, tremble;
    const float *draws; /* [count][bucket][grade] */
} Pass;

static int rows_at(const Node *node) {
    return node->drawn == 0 ? 1 : node->drawn == 1 ? COUNTS : COUNTS * COUNTS;
}

static int hands_at(const Node *node, int player) {
    return node->drawn > player ? GRADES : BUCKETS;
}

/* The current strategy is regret * scale + tremble. */
static void find_scale(const Pass *pass, const Node *node, int size, float *restrict scale) {
    memcpy(scale, node->regret, size * sizeof(float));
    for (int move = 1; move < node->moves; move++)
        EACH(i, size) scale[i] += node->regret[move * size + i];
    EACH(i, size) scale[i] = (1 - pass->tremble * node->moves) / scale[i];
}

static void settle(const Pass *pass, const Node *node, const float *theirs, float *restrict values) {
    int hands = hands_at(node, pass->me);
    float paid = node->paid;
    EACH(row, rows_at(node)) {
        float total = 0;
        EACH(hand, hands) total += theirs[hand];
        if (node->kind == FOLDED) {
            EACH(hand, hands) values[hand] = total * (node->player == pass->me ? -paid : paid);
        } else {
            float below = 0;
            EACH(hand, hands) {
                values[hand] = below;
                below += theirs[hand];
            }
            EACH(hand, hands) values[hand] = (2 * values[hand] + theirs[hand] - total) * paid;
        }
        theirs += hands;
        values += hands;
    }
}

void walk(const Pass *pass, const Node *node, const float *theirs, float *restrict values);

static void their_turn(const Pass *pass, const Node *node, const float *theirs,
                       float *restrict values) {
    int rows = rows_at(node);
    int size = rows * hands_at(node, node->player), my_size = rows * hands_at(node, pass->me);
    float scale[ROOM], reach[ROOM], drawn[ROOM], later[ROOM], tremble = pass->tremble;
    find_scale(pass, node, size, scale);
    memset(values, 0, my_size * sizeof(float));
    EACH(move, node->moves) {
        EACH(i, size) reach[i] = theirs[i] * (node->regret[move * size + i] * scale[i] + tremble);
        if (node->played) {
            float *restrict played = node->played + move * size;
            EACH(i, size) played[i] += reach[i] * pass->weight;
        }
        if (node->kind == BET) {
            walk(pass, node->children[move], reach, later);
            EACH(i, my_size) values[i] += later[i];
            continue;
        }
        EACH(row, rows) {
            float made[GRADES] = {0};
            EACH(bucket, BUCKETS) {
                const float *odds = pass->draws + (move * BUCKETS + bucket) * GRADES;
                EACH(grade, GRADES) made[grade] += reach[row * BUCKETS + bucket] * odds[grade];
            }
            memcpy(drawn + (move * rows + row) * GRADES, made, sizeof made);
        }
    }
    if (node->kind == DRAW) {
        walk(pass, node->children[0], drawn, later);
        EACH(count, COUNTS) EACH(i, my_size) values[i] += later[count * my_size + i];
    }
}

static void value_draws(const Pass *pass, const Node *node, const float *theirs,
                        float *restrict by_count) {
    int rows = rows_at(node), their_size = rows * hands_at(node, 1 - pass->me);
    float repeated[ROOM], later[ROOM];
    EACH(count, COUNTS) memcpy(repeated + count * their_size, theirs, their_size * sizeof(float));
    walk(pass, node->children[0], repeated, later);
    EACH(row, COUNTS * rows) EACH(bucket, BUCKETS) {
        const float *odds = pass->draws + (row / rows * BUCKETS + bucket) * GRADES;
        float value = 0;
        EACH(grade, GRADES) value += odds[grade] * later[row * GRADES + grade];
        by_count[row * BUCKETS + bucket] = value;
    }
}

static void my_turn(const Pass *pass, const Node *node, const float *theirs,
                    float *restrict values) {
    int size = rows_at(node) * hands_at(node, pass->me);
    float scale[ROOM], by_move[node->moves * size];
    float tremble = pass->tremble, discount = pass->discount;
    float *restrict regret = node->regret;
    if (node->kind == DRAW)
        value_draws(pass, node, theirs, by_move);
    else
        EACH(move, node->moves) walk(pass, node->children[move], theirs, by_move + move * size);
    find_scale(pass, node, size, scale);
    memset(values, 0, size * sizeof(float));
    EACH(move, node->moves) EACH(i, size)
        values[i] += by_move[move * size + i] * (regret[move * size + i] * scale[i] + tremble);
    EACH(move, node->moves) EACH(i, size) {
        float updated = regret[move * size + i] * discount + by_move[move * size + i] - values[i];
        regret[move * size + i] = updated > TINY ? updated : TINY;
    }
}

void walk(const Pass *pass, const Node *node, const float *theirs, float *restrict values) {
    if (!node->moves)
        settle(pass, node, theirs, values);
    else if (node->player == pass->me)
        my_turn(pass, node, theirs, values);
    else
        their_turn(pass, node, theirs, values);
}
