/** Request in, verdict out, with no Kafka. */
@NullMarked
package dev.weir.engine;

import org.jspecify.annotations.NullMarked;
