/** Reads comparisons, labels and audited content from Kafka. It writes nothing there. */
@NullMarked
package dev.weir.analysis.archive;

import org.jspecify.annotations.NullMarked;
