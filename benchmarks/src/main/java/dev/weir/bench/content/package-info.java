/** How time grows with the size of the content. */
@NullMarked
package dev.weir.bench.content;

import org.jspecify.annotations.NullMarked;
