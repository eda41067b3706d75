/** Judging shell commands: speed and memory. The commands are only text, and never run. */
@NullMarked
package dev.weir.bench.commands;

import org.jspecify.annotations.NullMarked;
