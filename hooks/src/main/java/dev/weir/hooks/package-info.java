/** Answers coding agents' hooks, and writes them into their settings. */
@NullMarked
package dev.weir.hooks;

import org.jspecify.annotations.NullMarked;
