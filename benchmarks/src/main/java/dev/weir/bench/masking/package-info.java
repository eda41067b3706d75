/** Masking 1 MiB against 1,000 secrets. */
@NullMarked
package dev.weir.bench.masking;

import org.jspecify.annotations.NullMarked;
