/** The wire records, their JSON codec and their JSON Schemas. */
@NullMarked
package dev.weir.verdicts;

import org.jspecify.annotations.NullMarked;
