/** The HTTP server that the gateway and the console share: tokens, TLS and its guards. */
@NullMarked
package dev.weir.server;

import org.jspecify.annotations.NullMarked;
