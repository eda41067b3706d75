/** A large backlog in a small heap, beside one a tenth of its size. */
@NullMarked
package dev.weir.bench.backlog;

import org.jspecify.annotations.NullMarked;
