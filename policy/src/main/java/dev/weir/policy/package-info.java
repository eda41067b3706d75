/** Postures, secret masking, and command and egress rules. */
@NullMarked
package dev.weir.policy;

import org.jspecify.annotations.NullMarked;
