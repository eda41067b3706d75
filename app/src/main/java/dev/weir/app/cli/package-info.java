/** What every command shares: input, output and errors. */
@NullMarked
package dev.weir.app.cli;

import org.jspecify.annotations.NullMarked;
