/** Seeded faults under load, and a checker that knows Weir only by its topics. */
@NullMarked
package dev.weir.bench.chaos;

import org.jspecify.annotations.NullMarked;
