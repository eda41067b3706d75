/** The time that Weir adds to a call, under an open-loop load. */
@NullMarked
package dev.weir.bench.latency;

import org.jspecify.annotations.NullMarked;
