/** The wall time of {@code weir compare} over a million comparisons, in a small heap. */
@NullMarked
package dev.weir.bench.compare;

import org.jspecify.annotations.NullMarked;
