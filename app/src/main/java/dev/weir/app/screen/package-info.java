/** The commands that turn files into verdicts. */
@NullMarked
package dev.weir.app.screen;

import org.jspecify.annotations.NullMarked;
