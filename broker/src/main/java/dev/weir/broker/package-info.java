/** A real Kafka broker inside this process, for development and tests. */
@NullMarked
package dev.weir.broker;

import org.jspecify.annotations.NullMarked;
