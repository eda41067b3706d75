/** Publishes content to Weir, awaits its verdict and checks it. */
@NullMarked
package dev.weir.client;

import org.jspecify.annotations.NullMarked;
