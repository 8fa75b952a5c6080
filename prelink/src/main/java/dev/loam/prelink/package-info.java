/** A build step that writes out the code which the JVM would otherwise generate at each start. */
@NullMarked
package dev.loam.prelink;

import org.jspecify.annotations.NullMarked;
