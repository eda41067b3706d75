/** Runs a command in its scope's sandbox. */
@NullMarked
package dev.weir.sandbox;

import org.jspecify.annotations.NullMarked;
