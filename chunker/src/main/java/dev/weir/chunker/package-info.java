/** Text in, chunks out, with offsets that lead back to the original. */
@NullMarked
package dev.weir.chunker;

import org.jspecify.annotations.NullMarked;
