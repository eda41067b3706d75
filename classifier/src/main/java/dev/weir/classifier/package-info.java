/** One chunk in, one assessment out: LLMs, rules and HTTP scorers. */
@NullMarked
package dev.weir.classifier;

import org.jspecify.annotations.NullMarked;
