/** Shows the progress and the results of tests. */
@NullMarked
package dev.loam.views.testing;

import org.jspecify.annotations.NullMarked;
