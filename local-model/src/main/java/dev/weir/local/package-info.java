/** The ONNX text classifier, kept apart because of its native libraries. */
@NullMarked
package dev.weir.local;

import org.jspecify.annotations.NullMarked;
