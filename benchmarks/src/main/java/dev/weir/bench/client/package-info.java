/** The Java client's memory over many calls. */
@NullMarked
package dev.weir.bench.client;

import org.jspecify.annotations.NullMarked;
