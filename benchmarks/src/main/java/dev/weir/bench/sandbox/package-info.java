/** What {@code weir exec} adds to a command, and to a download. */
@NullMarked
package dev.weir.bench.sandbox;

import org.jspecify.annotations.NullMarked;
