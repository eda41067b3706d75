/** Floods of invalid records, and of the largest valid ones, in a 512 MiB heap. */
@NullMarked
package dev.weir.bench.flood;

import org.jspecify.annotations.NullMarked;
