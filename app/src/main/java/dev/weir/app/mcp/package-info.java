/** {@code weir mcp}. */
@NullMarked
package dev.weir.app.mcp;

import org.jspecify.annotations.NullMarked;
