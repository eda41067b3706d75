/** The wall time of {@code weir demo}. */
@NullMarked
package dev.weir.bench.demo;

import org.jspecify.annotations.NullMarked;
