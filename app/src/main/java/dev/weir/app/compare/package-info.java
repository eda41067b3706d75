/** {@code weir compare}: the evidence for or against a switch of screener. */
@NullMarked
package dev.weir.app.compare;

import org.jspecify.annotations.NullMarked;
