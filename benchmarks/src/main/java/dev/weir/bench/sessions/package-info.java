/** What a session costs in time and memory. */
@NullMarked
package dev.weir.bench.sessions;

import org.jspecify.annotations.NullMarked;
