/** JMH for Prepare. */
@NullMarked
package dev.weir.bench.prepare;

import org.jspecify.annotations.NullMarked;
