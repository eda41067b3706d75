/** How fast the console's pages answer when its index is full. */
@NullMarked
package dev.weir.bench.console;

import org.jspecify.annotations.NullMarked;
