/** {@code weir console}. */
@NullMarked
package dev.weir.app.console;

import org.jspecify.annotations.NullMarked;
