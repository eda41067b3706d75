/** How long a coding agent waits for {@code weir hook}. */
@NullMarked
package dev.weir.bench.hook;

import org.jspecify.annotations.NullMarked;
