/** What a second instance adds. */
@NullMarked
package dev.weir.bench.scale;

import org.jspecify.annotations.NullMarked;
