/** A long outage of the provider, with {@code on_outage: wait}. */
@NullMarked
package dev.weir.bench.outage;

import org.jspecify.annotations.NullMarked;
