/** The {@code rules} screener: RE2/J patterns, built in or from a file. */
@NullMarked
package dev.weir.classifier.rules;

import org.jspecify.annotations.NullMarked;
