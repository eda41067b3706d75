/** The built-in model: load time, speed and memory. */
@NullMarked
package dev.weir.bench.model;

import org.jspecify.annotations.NullMarked;
