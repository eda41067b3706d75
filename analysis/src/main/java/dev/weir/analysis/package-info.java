/** Compares screeners from their comparisons and labels. */
@NullMarked
package dev.weir.analysis;

import org.jspecify.annotations.NullMarked;
