/** The one way to run another program, which never outlives loam. */
@NullMarked
package dev.loam.model.process;

import org.jspecify.annotations.NullMarked;
