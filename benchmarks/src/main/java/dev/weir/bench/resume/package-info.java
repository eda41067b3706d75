/** How soon verdicts resume after a crash. */
@NullMarked
package dev.weir.bench.resume;

import org.jspecify.annotations.NullMarked;
