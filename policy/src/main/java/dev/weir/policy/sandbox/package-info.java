/** What a scope's sandbox may see and reach. */
@NullMarked
package dev.weir.policy.sandbox;

import org.jspecify.annotations.NullMarked;
