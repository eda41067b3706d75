/**
 * Remembers where each session met its destinations, and tells which of an action's were planted.
 */
@NullMarked
package dev.weir.engine.sessions;

import org.jspecify.annotations.NullMarked;
