/** {@code weir hook} and {@code weir connect}. */
@NullMarked
package dev.weir.app.hook;

import org.jspecify.annotations.NullMarked;
