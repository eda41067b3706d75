/** Weir's rate beside a bare HTTP client, a blocking step and Parallel Consumer. */
@NullMarked
package dev.weir.bench.throughput;

import org.jspecify.annotations.NullMarked;
