/** What the benchmarks share. Each benchmark is a package below this one, with a {@code Main}. */
@NullMarked
package dev.weir.bench;

import org.jspecify.annotations.NullMarked;
