/** The Kafka Streams topologies and their topics. */
@NullMarked
package dev.weir.topology;

import org.jspecify.annotations.NullMarked;
