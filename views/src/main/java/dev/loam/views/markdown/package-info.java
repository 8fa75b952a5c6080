/** A plan as a comment on a pull request. */
@NullMarked
package dev.loam.views.markdown;

import org.jspecify.annotations.NullMarked;
