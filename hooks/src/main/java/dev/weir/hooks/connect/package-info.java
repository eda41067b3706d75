/** Writes Weir into agents' settings and MCP configurations, and takes it out again. */
@NullMarked
package dev.weir.hooks.connect;

import org.jspecify.annotations.NullMarked;
