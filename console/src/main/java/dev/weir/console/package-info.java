/** The web page and the API for analysts and reviewers. */
@NullMarked
package dev.weir.console;

import org.jspecify.annotations.NullMarked;
