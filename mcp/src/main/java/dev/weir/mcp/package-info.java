/** Relays MCP, and screens what a server says and what it is asked to do. */
@NullMarked
package dev.weir.mcp;

import org.jspecify.annotations.NullMarked;
