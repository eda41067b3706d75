/** Finds the places that text names and that actions send to. */
@NullMarked
package dev.weir.policy.destinations;

import org.jspecify.annotations.NullMarked;
