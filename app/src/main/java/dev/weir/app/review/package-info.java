/** {@code weir review} and {@code weir label}, which both go through a console's HTTP server. */
@NullMarked
package dev.weir.app.review;

import org.jspecify.annotations.NullMarked;
