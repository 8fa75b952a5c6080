/** What a reviewer is told of a plan, in whatever form. */
@NullMarked
package dev.loam.views.review;

import org.jspecify.annotations.NullMarked;
