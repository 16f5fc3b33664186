// Does what `pool simulate` does with a scene on each line of its input.

#include <stdio.h>

#include "pool.h"

int main(void) {
    static char scene[1 << 16];
    while (fgets(scene, sizeof scene, stdin)) {
        const char *result;
        if (pool_simulate(scene, NULL, &result) != POOL_OK) {
            fprintf(stderr, "%s\n", pool_error());
            return 1;
        }
        puts(result);
    }
    return 0;
}
