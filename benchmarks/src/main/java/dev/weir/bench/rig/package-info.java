/** A real broker, real Weir processes, a scripted provider, and the means to load them. */
@NullMarked
package dev.weir.bench.rig;

import org.jspecify.annotations.NullMarked;
