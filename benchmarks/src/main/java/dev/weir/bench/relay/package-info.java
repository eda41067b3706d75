/** The start, memory and added time of {@code weir mcp}. */
@NullMarked
package dev.weir.bench.relay;

import org.jspecify.annotations.NullMarked;
