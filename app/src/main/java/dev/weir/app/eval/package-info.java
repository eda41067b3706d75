/** {@code weir eval}: a screener's accuracy, latency and cost on labelled requests. */
@NullMarked
package dev.weir.app.eval;

import org.jspecify.annotations.NullMarked;
