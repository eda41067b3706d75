/** The log's format and levels, which logback.xml names. */
@NullMarked
package dev.weir.app.logs;

import org.jspecify.annotations.NullMarked;
