/** What a serving process tells Prometheus. */
@NullMarked
package dev.weir.app.metrics;

import org.jspecify.annotations.NullMarked;
