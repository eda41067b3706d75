/** {@code weir exec}. */
@NullMarked
package dev.weir.app.exec;

import org.jspecify.annotations.NullMarked;
