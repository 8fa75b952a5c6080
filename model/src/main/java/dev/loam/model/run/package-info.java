/** What all the parts of one run share. */
@NullMarked
package dev.loam.model.run;

import org.jspecify.annotations.NullMarked;
