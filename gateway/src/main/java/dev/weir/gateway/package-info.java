/** HTTP for programs: every call goes through the topics. */
@NullMarked
package dev.weir.gateway;

import org.jspecify.annotations.NullMarked;
