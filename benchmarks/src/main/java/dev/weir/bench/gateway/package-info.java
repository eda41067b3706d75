/** What the gateway adds to a call, and what its waiting calls cost. */
@NullMarked
package dev.weir.bench.gateway;

import org.jspecify.annotations.NullMarked;
