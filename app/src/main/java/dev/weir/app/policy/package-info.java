/** The commands about policy and access. */
@NullMarked
package dev.weir.app.policy;

import org.jspecify.annotations.NullMarked;
