/** The commands that run until they are stopped, and their HTTP server. */
@NullMarked
package dev.weir.app.serve;

import org.jspecify.annotations.NullMarked;
